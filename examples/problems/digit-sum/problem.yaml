title: Digit sum
languages: [python, c]
forbid: { calls: [sum], syntax: [loop, comprehension, goto] }
require: { syntax: [recursion] }
solutions:
  loop-in-a-macro.c: CE
  renames-sum.py: CE
