# yaml-language-server: $schema=../.schemas/cases.schema.json
samples:
  - input: { values: [1, 2, 3] }
    output: 6
edge:
  - name: lowest
    input: { values: [-1000] }
    output: -1000
random:
  - generate: { n: 1..100 }
    repeat: 3
stress:
  - name: longest
    generate: { n: 100000 }
