title: Number the lines
limits: { disk: 8MB }
solutions:
  forgets-exit-codes.py: WA
  skips-blank-lines.py: WA
