# yaml-language-server: $schema=../.schemas/problem.schema.json
title: "TITLE"
interactor: { program: interact.ts }
solutions:
  forgets-the-last.ts: WA
