samples:
  - name: two-lines
    arguments: [poem.txt, numbered.txt]
    files:
      poem.txt: |
        Roses are red,
        cases are green.
    output: 2
    writes:
      numbered.txt: |
        1: Roses are red,
        2: cases are green.
  - name: usage
    arguments: []
    output: "Usage: number-lines IN OUT"
    exit: 1
errors:
  - name: no-such-file
    arguments: [absent.txt, out.txt]
    exit: 2
  - name: too-many
    arguments: [a, b, c]
    exit: 1
copies:
  - name: empty
    arguments: [in.txt, out.txt]
    files: { in.txt: "" }
    output: 0
    writes: { out.txt: "" }
  - name: short
    generate: { lines: 1..20 }
    repeat: 3
    output: { from: reference }
    writes: { out.txt: { from: reference } }
  - name: longest
    generate: { lines: 10000 }
    output: { from: reference }
    writes: { out.txt: { from: reference } }
    weight: 2
