samples:
  - name: two-steps
    input: 2 25 25 25 25
    output: 0.75
  - name: one-step
    input: 1 25 25 25 25
    output: 1.0
  - name: east-or-north
    input: 7 50 0 0 50
    output: 1.0

edge:
  # The four straight walks end as far from the start as any can.
  - name: only-east
    input: 14 100 0 0 0
    output: 1.0
  - name: only-west
    input: 14 0 100 0 0
    output: 1.0
  - name: only-south
    input: 14 0 0 100 0
    output: 1.0
  - name: only-north
    input: 14 0 0 0 100
    output: 1.0
  - name: east-or-west
    input: 14 50 50 0 0
    output: 0.0001220703125
  - name: south-or-north
    input: 14 0 0 1 99
    output: 0.8687458127689783
  - name: one-step-uneven
    input: 1 1 2 3 94
    output: 1.0
  - name: four-different-chances
    input: 3 11 19 29 41
    output: 0.5303
  # Four steps are the fewest that reach a visited cell without turning straight back.
  - name: first-loop
    input: 4 25 25 25 25
    output: 0.390625
  - name: never-north
    input: 9 33 33 34 0
    output: 0.17787464178493867
  # 44,100 self-avoiding walks out of 4^10.
  - name: ten-equal-steps
    input: 10 25 25 25 25
    output: 0.042057037353515625

random:
  - name: tiny
    generate: { n: 1..3 }
    repeat: 2
  - name: round-chances
    generate: { n: 1..8, unit: 10 }
    repeat: 2
  - name: short
    generate: { n: 1..10 }
    repeat: 3
  - name: nine-steps
    generate: { n: 9 }
    repeat: 2

stress:
  # 2,374,444 self-avoiding walks out of 4^14.
  - name: equal-chances
    hint: &all-walks there is no time to finish all 4^14 walks, so give one up as soon as it revisits a cell
    input: 14 25 25 25 25
    output: 0.008845493197441101
  - name: uneven-chances
    hint: *all-walks
    input: 14 13 37 29 21
    output: 0.03201547076105783
  # Single walks are as unlikely as 1e-28, yet together the unlikely ones exceed the tolerance.
  - name: smallest-chances
    hint: *all-walks
    input: 14 1 1 97 1
    output: 0.8668361312003557
  - name: longest
    hint: *all-walks
    generate: { n: 14 }
  - name: any-length
    generate: { n: 1..14 }
