# yaml-language-server: $schema=../.schemas/cases.schema.json
samples:
  - input: encode 2024
edge:
  - name: lowest
    input: encode 0
  - name: highest
    input: encode 1000000
random:
  - generate: { highest: 1000000 }
    repeat: 3
