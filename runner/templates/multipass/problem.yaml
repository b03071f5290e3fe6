# yaml-language-server: $schema=../.schemas/problem.schema.json
title: "TITLE"
passes: 2
checker: { program: check.ts, protocol: kattis }
solutions:
  forgets-the-last.ts: WA
