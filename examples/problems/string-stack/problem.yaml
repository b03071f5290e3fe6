title: A stack of strings
main: test.c
groups:
  behaviour: { points: 70 }
  memory: { points: 30, sanitize: true, public: true }
solutions:
  forgets-the-terminator.c: RE
  leaks-the-strings.c: RE
