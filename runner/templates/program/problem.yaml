# yaml-language-server: $schema=../.schemas/problem.schema.json
title: "TITLE"
limits:
  time: 2s
  memory: 256MB
solutions:
  forgets-the-last.ts: WA
