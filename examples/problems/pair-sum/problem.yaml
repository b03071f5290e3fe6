title: Pair sum
limits: { time: 500ms }
checker: { program: check.ts }
groups:
  small: { points: 30, scoring: all }
  sorted: { points: 20 }
  large: { points: 50, scoring: all, needs: [small] }
solutions:
  every-pair.py: { small: AC, sorted: AC, large: TLE }
  assumes-sorted.py: { small: WA, sorted: AC, score: 20 }
  counts-from-zero.py: { small: WA, sorted: WA, score: 0 }
