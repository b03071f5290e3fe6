# yaml-language-server: $schema=../.schemas/problem.schema.json
title: "TITLE"
languages: [python]
reference: solutions/stats.py
solutions:
  forgets-the-last.py: WA
