# yaml-language-server: $schema=../.schemas/cases.schema.json
samples:
  - input: 500
edge:
  - name: lowest
    input: 1
  - name: highest
    input: 1000
random:
  - generate: { highest: 1000 }
    repeat: 3
