title: Make change
checker: { type: contains, ignoreCase: true }
solutions:
  no-dimes.py: WA
  takes-negatives.py: WA
