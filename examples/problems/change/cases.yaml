samples:
  - name: one-of-each
    input: 41
    output: "Coins: 4"
  - name: asks-again
    input: |
      -5
      30
    output: |
      Invalid
      Coins: 2
amounts:
  - { name: nothing, input: 0, output: "Coins: 0" }
  - { name: dimes, input: 20, output: "Coins: 2" }
  - { name: most, input: 10000, output: "Coins: 400" }
  - { name: negative, input: "-10000\n1", output: "Invalid\nCoins: 1" }
  - name: stops-there
    input: 99
    checker: regex
    output: '(?i)coins: +9\b\W*\z'
