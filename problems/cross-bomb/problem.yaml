title: Cross Bomb
aliases: [십자 모양의 지속적 폭발, cross-shape-continuous-bomb]
limits:
  time: 0.5s
  memory: 128MB
  output: 1MB
  allowances: true
groups:
  edge: { points: 30 }
  random: { points: 30 }
  stress: { points: 40, scoring: all }
solutions:
  column-stacks.py: AC
  simulate.c: AC
  no-gravity.ts: WA
  blast-too-long.js: WA
  negative-index.py: WA
  stops-at-gap.cpp: WA
  empty-column.js: RE
  small-array.cpp: RE
  settle-per-cell.c: TLE
