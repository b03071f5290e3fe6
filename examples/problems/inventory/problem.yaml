title: Inventory
languages: [python]
reference: solutions/inventory.py
solutions:
  oversells.py: WA
groups:
  basics: { points: 40, public: true }
  edges: { points: 60 }
