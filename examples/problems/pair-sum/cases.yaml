samples:
  - name: two-ways
    input: |
      5 9
      4 7 1 5 2
    output: 1 4

small:
  - name: two
    input: |
      2 2
      1 1
  - name: not-twice
    input: |
      4 2000000
      1000000 5 1000000 1
  - generate: { n: 1000 }

sorted:
  - generate: { n: 2..1000, sorted: true }
    repeat: 2

large:
  - generate: { n: 100000 }
