title: A stack that knows its smallest item
languages: [python]
reference: solutions/stack.py
solutions:
  forgets-repeats.py: WA
