import { expect, test } from 'vitest';
import { mutated, mutationsOf } from '../../src/syntax/mutations.ts';

const LOOP = 'for (int i = 0; i < n; i++) { if (a == 7) return s; s += i; }';
const SOURCES = {
  c: `// 9 < 8\nint f(int n) { char *t = "9 < 8"; ${LOOP} return -s; }`,
  cpp: `int f(vector<int> t) { /* 9 < 8 */ ${LOOP} return -s; }`,
  java: `class A { int f(List<String> t) { String u = "9 < 8"; ${LOOP} return -s; } }`,
  'c-sharp': `class A { int F(List<string> t) { var u = "9 < 8"; ${LOOP} return -s; } }`,
  javascript: `function f(n) { const t = '9 < 8 é😀'; ${LOOP.replace('int', 'let')} return -s; }`,
  typescript: `function f(t: Array<number>) { ${LOOP.replace('int', 'let')} return -s; }`,
  go: 'package main\nfunc f(n int) int {\n t := "9 < 8"\n for i := 0; i < n; i++ {\n if a == 7 { return s }\n s += i\n }\n return -s\n}\n',
  rust: 'fn f(t: Vec<i32>) -> i32 { for i in 0..n { if a == 7 { return s; } s += i; } -s }',
  kotlin: 'fun f(t: List<Int>): Int {\n for (i in 0 until n) {\n if (a == 7) return s\n s += i\n }\n return -s\n}\n',
  python:
    'def f(n):\r\n  """9 < 8"""\r\n  for i in range(n):\r\n    if a == 7:\r\n      return s\r\n    s += i\r\n  return -s\r\n',
};

test.each(Object.entries(SOURCES))('%s is broken in its code, and nowhere else', async (grammar, source) => {
  const mutations = await mutationsOf(source, grammar);
  const texts = mutations.map((mutation) => mutated(source, mutation));
  const dropped = { python: 'pass', kotlin: 'Unit' }[grammar] ?? '{}';
  const wanted = [
    ['a == 7', 'a != 7'],
    ['a == 7', 'a == 8'],
    ['a == 7', 'a == 6'],
    ['s += i', 's -= i'],
    [/s \+= i;?/, dropped],
    [/return s;?/, dropped],
    [/(< |\.\.|until |range\()n/, '$1n - 1'],
    ...(source.includes('i < n') ? [['i < n', 'i <= n']] : [[/(\.\.|until |range\()n/, '$1n + 1']]),
  ];
  for (const [from, to] of wanted) expect(texts).toContain(source.replace(from, to));
  expect(new Set([source, ...texts]).size).toBe(texts.length + 1);
  for (const kept of source.match(/9 < 8|\w+<\w+>|-s\b/g)) for (const text of texts) expect(text).toContain(kept);
});

test('a number keeps its suffix, and one that is not whole and decimal is left alone', async () => {
  const mutations = await mutationsOf("#define N 10\nlong a = 1'000LL, b = 0x10, c = 010, d = 1e9, e = 0.5;", 'cpp');
  expect(mutations.map(({ line, text }) => `${line} ${text}`)).toEqual(['1 11', '1 9', '2 1001LL', '2 999LL']);
});
