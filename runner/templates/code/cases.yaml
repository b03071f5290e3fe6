# yaml-language-server: $schema=../.schemas/cases.schema.json
samples:
  - code: print(mean([1, 2, 6]))
    output: 3.0
edge:
  - name: one value
    code: print(mean([-5]))
    output: -5.0
  - name: no values
    code: mean([])
    raises: ValueError
  - name: many values
    code: |
      values = list(range(100_000))
      print(mean(values))
