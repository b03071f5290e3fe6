# yaml-language-server: $schema=../.schemas/cases.schema.json
samples:
  - suite: tests/test_samples.py
unit:
  - suite: tests/test_stats.py
