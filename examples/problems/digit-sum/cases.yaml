samples:
  - { input: 472, output: 13 }
tests:
  - { input: 0, output: 0 }
  - { input: 999999999, output: 81 }
  - { input: 1000000000, output: 1 }
