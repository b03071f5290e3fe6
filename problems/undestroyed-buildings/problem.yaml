title: Undestroyed Buildings
aliases: [92344, 파괴되지 않은 건물]
limits:
  time: 2s
  memory: 256MB
  output: 16MB
  allowances: true
function:
  name: solution
  parameters: { board: "int[][]", skill: "int[][]" }
  returns: int
groups:
  # As in the original: 53.8 points for accuracy (edge and random), and 46.2 for efficiency.
  edge: { points: 23.8 }
  random: { points: 30 }
  stress: { points: 46.2, scoring: all }
solutions:
  in-place.js: AC
  off-by-one-rectangle.ts: WA
  zero-stands.js: WA
  sixteen-bit-sums.ts: WA
  stops-at-zero.js: WA
  square-board.js: WA
  no-spare-row.js: RE
  cell-by-cell.ts: TLE
