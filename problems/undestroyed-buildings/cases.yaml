samples:
  - name: four-skills
    hint: &not-square this board is not square, so check that rows and columns are counted apart
    input:
      board: [[5, 5, 5, 5, 5], [5, 5, 5, 5, 5], [5, 5, 5, 5, 5], [5, 5, 5, 5, 5]]
      skill: [[1, 0, 0, 3, 4, 4], [1, 2, 0, 2, 3, 2], [2, 1, 0, 3, 1, 2], [1, 0, 1, 3, 3, 1]]
    output: 10
  - name: overlapping-attacks
    input:
      board: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
      skill: [[1, 1, 1, 2, 2, 4], [1, 0, 0, 1, 1, 2], [2, 2, 0, 2, 0, 100]]
    output: 6

# edge and random stay within 100 rows, columns and skills, so that a cell-by-cell solution earns all their points.
edge:
  - name: ends-at-zero
    input: { board: [[1]], skill: [[1, 0, 0, 0, 0, 1]] }
    output: 0
  - name: ends-at-one
    input: { board: [[501]], skill: [[1, 0, 0, 0, 0, 500]] }
    output: 1
  - name: one-row
    hint: *not-square
    input: { board: [[1, 2, 3, 4, 5]], skill: [[1, 0, 1, 0, 3, 3]] }
    output: 3
  - name: one-column
    hint: *not-square
    input: { board: [[5], [4], [3], [2], [1]], skill: [[1, 1, 0, 4, 0, 3], [2, 4, 0, 4, 0, 3]] }
    output: 3
  - name: inner-rectangle
    input: { board: [[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]], skill: [[1, 1, 1, 2, 2, 7]] }
    output: 12
  - name: four-corners
    input:
      board: [[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]
      skill: [[1, 0, 0, 0, 0, 1], [1, 0, 3, 0, 3, 1], [1, 2, 0, 2, 0, 1], [1, 2, 3, 2, 3, 1]]
    output: 8
  - name: destroyed-then-repaired
    input: { board: [[1, 2]], skill: [[1, 0, 0, 0, 1, 5], [2, 0, 0, 0, 1, 5]] }
    output: 2
  - name: repair-falls-short
    input: { board: [[1, 2], [3, 4]], skill: [[1, 0, 0, 1, 1, 10], [2, 0, 0, 1, 1, 7]] }
    output: 1
  - name: repaired-above-the-start
    input: { board: [[1000, 1000]], skill: [[2, 0, 0, 0, 0, 1], [1, 0, 0, 0, 1, 500], [1, 0, 0, 0, 1, 500]] }
    output: 1
  # These two change every cell by 50,000, which does not fit in 16 bits.
  - name: hundred-attacks
    generate: { rows: 100, columns: 100, skills: 100, shape: whole-board, type: 1, minDegree: 500 }
    output: 0
  - name: hundred-repairs
    generate: { rows: 100, columns: 100, skills: 100, shape: whole-board, type: 2, minDegree: 500 }
    output: 10000

random:
  # Small values leave many cells at exactly 0 or 1.
  - name: tiny
    generate: { rows: 1..3, columns: 1..3, skills: 1..4, maxDurability: 3, maxDegree: 3 }
    repeat: 2
  - name: small-values
    generate: { rows: 1..20, columns: 1..20, skills: 1..20, maxDurability: 4, maxDegree: 4 }
    repeat: 2
  - name: any-values
    generate: { rows: 1..100, columns: 1..100, skills: 1..100 }
    repeat: 2
  - name: wide
    hint: *not-square
    generate: { rows: 7, columns: 100, skills: 100, maxDurability: 10, maxDegree: 10 }
  - name: tall
    hint: *not-square
    generate: { rows: 100, columns: 7, skills: 100, maxDurability: 10, maxDegree: 10 }
  - name: largest
    generate: { rows: 100, columns: 100, skills: 100 }

stress:
  - name: large-rectangles
    hint: &full-size 250,000 skills on a million cells leave no time to visit every cell of every skill
    generate: { rows: 1000, columns: 1000, skills: 250000, shape: mostly-large, balanced: true }
  - name: lowest-sum
    hint: *full-size
    generate:
      { rows: 1000, columns: 1000, skills: 250000, shape: whole-board, type: 1, minDegree: 500, maxDurability: 1 }
    output: 0
  - name: highest-sum
    hint: *full-size
    generate:
      { rows: 1000, columns: 1000, skills: 250000, shape: whole-board, type: 2, minDegree: 500, minDurability: 1000 }
    output: 1000000
  - name: single-cells
    generate: { rows: 1000, columns: 1000, skills: 250000, shape: one-cell, maxDurability: 3, maxDegree: 3 }
  - name: any-size
    generate: { rows: 1..1000, columns: 1..1000, skills: 1..250000, maxDurability: 100, balanced: true }
