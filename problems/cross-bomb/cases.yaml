samples:
  - name: one-column-four-times
    input: |
      4 4
      1 1 2 3
      3 2 2 3
      3 1 6 2
      4 5 4 4
      2
      2
      2
      2
    output: |
      0 0 0 0
      0 0 0 3
      1 0 2 3
      3 0 6 2
  - name: neighbours-fall
    input: |
      3 2
      4 1 5
      6 2 7
      8 3 9
      2
      2
    output: |
      0 0 0
      4 0 5
      8 0 9

edge:
  - name: smallest
    input: |
      1 1
      1
      1
    output: |
      0
  - name: one-cell-ten-times
    input: |
      1 10
      100
      1
      1
      1
      1
      1
      1
      1
      1
      1
      1
    output: |
      0
  - name: power-one
    input: |
      2 1
      1 2
      3 4
      1
    output: |
      0 2
      3 4
  - name: first-column
    input: |
      3 1
      2 3 4
      5 6 7
      8 9 1
      1
    output: |
      0 0 4
      0 6 7
      8 9 1
  - name: last-column
    input: |
      3 1
      4 3 2
      7 6 5
      1 9 8
      3
    output: |
      4 0 0
      7 6 0
      1 9 8
  - name: blast-past-every-edge
    input: |
      3 1
      1 100 2
      3 4 5
      6 7 8
      2
    output: |
      0 0 0
      3 0 5
      6 0 8
  - name: emptied-column
    input: |
      2 3
      2 7
      8 9
      1
      1
      1
    output: |
      0 0
      0 9
  - name: bomb-on-the-floor
    input: |
      3 3
      4 1 5
      6 1 7
      8 2 9
      2
      2
      2
    output: |
      0 0 0
      4 0 5
      6 0 7
  - name: blast-crosses-a-gap
    input: |
      3 2
      3 1 5
      4 6 7
      8 9 2
      2
      1
    output: |
      0 0 0
      0 6 7
      0 9 2
  - name: fallen-bomb-goes-off
    input: |
      3 3
      1 1 9
      2 5 8
      3 4 7
      1
      1
      2
    output: |
      0 0 9
      0 0 8
      0 4 7
  - name: whole-grid-cleared
    input: |
      3 3
      3 3 3
      3 3 3
      3 3 3
      1
      2
      3
    output: |
      0 0 0
      0 0 0
      0 0 0

random:
  # Weak bombs leave something standing on a small grid, which is where mistakes in falling show.
  - name: tiny
    generate: { n: 1..4, m: 1..10, maxPower: 3 }
    repeat: 2
  - name: weak-bombs
    generate: { n: 1..20, m: 1..10, maxPower: 5 }
    repeat: 2
  - name: any-power
    generate: { n: 1..40, m: 1..10, maxPower: 1..100 }
    repeat: 2
  - name: crowded
    generate: { n: 7, m: 10, maxPower: 4 }
    repeat: 2
  - name: down-one-column
    generate: { n: 15, m: 10, maxPower: 3, column: 8 }

stress:
  - name: strong-bombs
    hint: &large-blasts blasts this large leave no time to sweep the grid again for every cell that is cleared
    generate: { n: 200, m: 10, minPower: 90 }
  # From column 100 a blast of power 100 reaches the first column and stops one short of the last.
  - name: longest-blast
    hint: *large-blasts
    generate: { n: 200, m: 10, minPower: 100, column: 100 }
  - name: down-the-last-column
    generate: { n: 200, m: 10, maxPower: 30, column: 200 }
  - name: full-size
    generate: { n: 200, m: 10 }
    repeat: 2
  - name: any-size
    generate: { n: 1..200, m: 1..10 }
