# yaml-language-server: $schema=../.schemas/problem.schema.json
title: "TITLE"
limits:
  time: 2s
  memory: 256MB
function:
  name: solution
  parameters: { values: "int[]" }
  returns: int
solutions:
  forgets-the-last.ts: WA
