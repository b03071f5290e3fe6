title: Crazy Robot
aliases: [1405, 미친 로봇]
limits:
  time: 2s
  memory: 128MB
  output: 1MB
  allowances: true
checker: { tolerance: 1e-9 }
groups:
  edge: { points: 30 }
  random: { points: 30 }
  stress: { points: 40, scoring: all }
solutions:
  ten-places.cpp: AC
  exponent-form.c: AC
  six-places.c: WA
  single-precision.cpp: WA
  swapped-directions.ts: WA
  start-not-marked.js: WA
  drops-unlikely-walks.js: WA
  only-reversals.py: WA
  small-grid.py: RE
  check-at-the-end.cpp: TLE
