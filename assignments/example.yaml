# yaml-language-server: $schema=../schemas/grading.schema.json
# Rules for the example class. Try them with: umpire grade --assignment example
title: Example assignment
problems: { cross-bomb: 25, crazy-robot: 25, undestroyed-buildings: 40 }
manual: { style: 10 }
timezone: Asia/Seoul
late:
  due: 2026-03-01 23:59
  grace: 10m
  perDay: 10%
  until: 3d
  # A platform's download or a repository says when work came in. These folders do not.
  handedIn:
    example-01: 2026-03-02 00:04:10 # within the grace
    example-02: 2026-03-03 09:30:00
    example-03: 2026-03-04 18:00:00 # within the extension
    example-04: 2026-03-01 21:15:00
    example-05: 2026-03-01 23:40:00
extensions:
  example-03: 2026-03-04 23:59
overrides:
  example-01:
    cross-bomb: { adjust: -2, comment: No error handling }
    style: { score: 9 }
  example-02:
    style: { score: 8 }
  example-03:
    undestroyed-buildings: { score: 20, comment: Right but for a file that was left out }
    style: { score: 10, comment: Well split into files }
  example-04:
    style: { score: 6 }
  # The style of example-05 is left for you to mark, so its total stays open.
