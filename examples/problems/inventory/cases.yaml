basics:
  - suite: tests/test_basics.py
edges:
  - suite: tests/test_edges.py
