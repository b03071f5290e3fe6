samples:
  - name: smallest
    code: |
      s = MinStack()
      s.push(5)
      s.push(2)
      print(s.smallest(), s.pop(), s.smallest())
    output: 2 2 5
  - name: pop-when-empty
    code: MinStack().pop()
    raises: IndexError
behaviour:
  - name: repeats
    code: |
      s = MinStack()
      for item in [3, 1, 1]:
          s.push(item)
      s.pop()
      print(s.smallest())
    output: 1
    hint: The smallest number can be in the stack twice.
  - name: two-stacks
    code: |
      first, second = MinStack(), MinStack()
      first.push(1)
      second.push(7)
      print(first.smallest(), second.smallest())
    output: 1 7
  - name: smallest-when-empty
    code: MinStack().smallest()
    raises: IndexError
  # The reference supplies this case's output.
  - name: many
    code: |
      s = MinStack()
      total = 0
      for item in range(100_000):
          s.push(item * 7919 % 100_003 - item)
          total += s.smallest()
      print(total)
