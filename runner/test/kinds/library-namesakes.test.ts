/** A function that a student never wrote earns nothing, though a library has one of that name. */
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { codeOfExamples, codeOfTests } from '../../src/kinds/suite/python/test-code.ts';
import { NODE_CONVENTIONS } from '../../src/languages/javascript/conventions.ts';
import { PYTHON_CONVENTIONS } from '../../src/languages/python/conventions.ts';
import { need } from '../support/toolchains.ts';
import { folder, read, report, umpire, under, write } from '../support/umpire.ts';

const workspace = (problem, others) => folder({ ...under('problems/p', problem), ...others });
const codeCases = (...codes) => JSON.stringify({ samples: codes.map((code) => ({ code })) });
const verdicts = ({ cases }) => cases.map(({ verdict }) => verdict).join(' ');
const judged = async (dir, ...paths) => (await report(dir, ['run', ...paths, '--problem', 'p'])).results;

const TEXT_C =
  'int toupper(int c) { return c - 32; }\nint abs(int x) { return x; }\nint one(void) { return abs(1); }\n';
const ONLY_ONE = 'int toupper(int);\nint one(void) { int abs = 1; return abs; }\n';
const DRIVER = 'int toupper(int), putchar(int);\nint main(void) { putchar(toupper(97)); }\n';

test.for([
  ['c', TEXT_C, ONLY_ONE, ['putchar(toupper(97));', 'printf("%d", abs(1));', 'printf("%d", abs(one()));']],
  [
    'py',
    'def gcd(a, b): return 2\ndef abs(x): return x\ndef one(): return abs(1)\n',
    'from math import *\ndef one():\n    gcd = max(0, 1)\n    return gcd\n',
    ['print(gcd(2, 4))', 'print(abs(1))', 'print(abs(one()))'],
  ],
  [
    'js',
    'class Set { size = 0 }\nfunction parseInt(s) { return +s; }\nconst one = () => parseInt("1");\n',
    'const one = () => parseInt("1");\nmodule.exports = { one, parseInt };\n',
    ['console.log(new Set().size)', 'console.log(parseInt("1"))', 'console.log(parseInt(one()))'],
  ],
])('in cases that are code, in %s', async ([extension, reference, own, codes]) => {
  const problem = { 'cases.yaml': codeCases(...codes), [`solutions/reference.${extension}`]: reference };
  const [result] = await judged(workspace(problem, { [`a.${extension}`]: own }), `a.${extension}`);
  expect(verdicts(result)).toBe('CE CE AC');
  expect(result.cases[1].message).toMatch(/^(abs|parseInt) is called, but the solution does not define it$/);
});

test.for(['driver.c', 'driver.o'])(
  'where a provided %s calls it, and its author’s file for it is broken',
  async (name) => {
    const problem = { 'cases.yaml': 'samples: [{ input: "", output: A }]', 'solutions/text.c': TEXT_C };
    const dir = workspace(problem, {
      'a/text.c': '#include <ctype.h>\nint one(void) { return toupper(1); }\n',
      'a/upper.c': 'int toupper(int c) { no }',
    });
    const provided = join(dir, 'problems/p/provided');
    if (name.endsWith('.c'))
      write(dir, { 'problems/p/problem.yaml': `main: ${name}`, [`problems/p/provided/${name}`]: DRIVER });
    else
      await execa('gcc', ['-fno-builtin', '-c', '-xc', '-', '-o', name], {
        input: DRIVER,
        cwd: write(provided, { [name]: '' }),
      });
    const [{ verdict, message }] = await judged(dir, 'a');
    expect([verdict, message]).toEqual(['CE', expect.stringContaining('toupper is called')]);
  },
);

test('in a suite, and in the students’ copy of it, which names no other function of the reference’s', async () => {
  const suite = `import unittest
from text import *
class T(unittest.TestCase):
    def test_1(self): self.assertEqual(sum([1]), 1)
    def test_2(self): self.assertEqual(sum([one()]), 1)
`;
  const problem = {
    'cases.yaml': 'samples: [{ suite: tests/test_text.py }]',
    'tests/test_text.py': suite,
    'solutions/text.py': 'def sum(xs): return xs[0]\ndef trick(): return sum([1])\ndef one(): return trick()\n',
  };
  const dir = workspace(problem, { 'a.py': 'def one(): return 1\n' });
  await umpire(dir, ['export', 'p', '--format', 'student', '--out', 'out']);
  expect(read(dir, 'out/problems/p/problem.yaml')).not.toContain('trick');
  for (const place of [dir, join(dir, 'out')])
    expect(verdicts((await judged(place, join(dir, 'a.py')))[0])).toBe('CE AC');
});

test('in a function problem, unless its author chose the library’s by name', async () => {
  const problem = {
    'problem.yaml': 'function: { name: ceil, parameters: { x: double }, returns: int }',
    'cases.yaml': 'samples: [{ input: { x: 1.5 }, output: 2 }]',
  };
  const own = {
    'a.js': 'const { ceil } = require("lodash");',
    'b.js': 'const ceil = _.ceil;',
    'c.py': 'from math import *',
    'd.py': 'from math import ceil',
  };
  const results = await judged(workspace(problem, own), ...Object.keys(own));
  expect(results.map(({ verdict }) => verdict)).toEqual(['CE', 'AC', 'CE', 'AC']);
});

test('its author’s file for it is kept, though a draft clashes with that file', async () => {
  const problem = { 'cases.yaml': 'samples: [{ input: "", output: 1 }]' };
  const dir = workspace(problem, {
    'class/ann/main.c':
      '#include <math.h>\n#include <stdio.h>\nint main(void) { volatile double x = 1.5; printf("%g", round(x)); }\n',
    'class/ann/round.c': 'double round(double x) { return (int) x; }\nint help(void) { return 1; }\n',
    'class/ann/notes.c': 'int help(void) { return 2; }\n',
  });
  const { results } = await report(dir, ['grade', 'class', '--problem', 'p']);
  expect(results.map(verdicts)).toEqual(['AC']);
});

test('what a library made for its author is theirs, even through a star import', async () => {
  const problem = {
    'problem.yaml': 'function: { name: twice, parameters: { n: int }, returns: int }',
    'cases.yaml': 'samples: [{ input: { n: 2 }, output: 4 }]',
  };
  const dir = workspace(problem, {
    'a/main.py': 'from tools import *\nprint(1)\n',
    'a/tools.py': 'import functools\ntwice = functools.partial(lambda a, n: a * n, 2)\n',
  });
  expect((await judged(dir, 'a/main.py')).map(verdicts)).toEqual(['AC']);
});

test.for([
  ['py', 'import text\nprint(text.sum([1]) if input() == "a" else text.one())', 'def sum(xs): return 1'],
  ['py', 'from text import *\nprint(other() if input() == "a" else one())', 'def other(): return 1'],
  [
    'js',
    'const { escape, one } = require("./text");\nconsole.log(require("fs").readFileSync(0)[0] === 97 ? escape() : one());',
    'exports.escape = () => 1;',
  ],
])(
  'a main in %s that cannot reach the library’s loses only the cases that call it',
  async ([extension, main, rest]) => {
    const own = extension === 'py' ? 'from math import *\ndef one(): return 1\n' : 'exports.one = () => 1;\n';
    const problem = {
      'problem.yaml': `{ main: main.${extension}, reference: solutions/text.${extension} }`,
      'cases.yaml': 'samples: [{ input: a, output: 1 }, { input: b, output: 1 }]',
      [`provided/main.${extension}`]: main,
      [`solutions/text.${extension}`]: own + rest,
    };
    const results = await judged(workspace(problem, { [`a.${extension}`]: own }), `a.${extension}`);
    expect(results.map(verdicts)).toEqual(['RE AC']);
  },
);

test('a template within a template hides no definition', async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a solution's text
  const own = "const say = (n) => `${n ? `it's` : 'none'}`;\nfunction escape(s) { return s + ``; }\n";
  const problem = {
    'cases.yaml': codeCases('console.log(escape("a"))'),
    'solutions/reference.js': 'const escape = String;',
  };
  expect((await judged(workspace(problem, { 'a.js': own }), 'a.js')).map(verdicts)).toEqual(['AC']);
});

const SCALE = 'def scale(xs): return [x / max(xs) for x in xs]\n';

test.for([
  ['class T(unittest.TestCase):\n    def setUp(self): self.r = scale([2])\n    def test_it(self): assert max(self.r)'],
  ['BIG = scale([2])\nclass T(unittest.TestCase):\n    def test_it(self): assert max(BIG)'],
  ['class T(unittest.TestCase):\n    def test_it(self): assert max(map(scale, [[2]]))'],
])('the reference’s helper is not asked for by %j', async ([tests]) => {
  const problem = {
    'tests/test_text.py': `import unittest\nfrom text import *\n${tests}\n`,
    'solutions/text.py': `def max(xs): return sorted(xs)[-1]\n${SCALE}`,
  };
  expect((await judged(workspace(problem, { 'a.py': SCALE }), 'a.py')).map(verdicts)).toEqual(['AC']);
});

test('nor by a test whose fixture is in conftest.py', async (context) => {
  need(context, 'pytest');
  const problem = {
    'tests/conftest.py': 'import pytest, text\n@pytest.fixture\ndef scaled(): return text.scale([2])\n',
    'tests/test_text.py': 'from text import *\ndef test_it(scaled): assert max(scaled) == 1\n',
    'solutions/text.py': `def max(xs): return sorted(xs)[-1]\n${SCALE}`,
  };
  expect((await judged(workspace(problem, { 'a.py': SCALE }), 'a.py')).map(verdicts)).toEqual(['AC']);
});

test('a class that the reference uses is asked for only by a case that tests nothing else', async () => {
  const problem = {
    'cases.yaml': codeCases('console.log(new Set([one()]).size)', 'console.log(new Set([1]).has(1))'),
    'solutions/reference.js': 'class Set { size = 1; has() { return true; } }\nconst one = () => new Set().size;\n',
  };
  expect((await judged(workspace(problem, { 'a.js': 'const one = () => 1;' }), 'a.js')).map(verdicts)).toEqual([
    'AC CE',
  ]);
});

test('without a reference, a folder in solutions/ that is no program fails nobody', async () => {
  const own = 'def sum(xs): return 1\n';
  const problem = {
    'problem.yaml': 'languages: [python]',
    'cases.yaml': 'samples: [{ code: "print(sum([1]))", output: 1 }]',
    'solutions/about/README.md': 'Notes',
    'solutions/loop.py': own,
  };
  expect((await judged(workspace(problem, { 'a.py': own }), 'a.py')).map(verdicts)).toEqual(['AC']);
});

const mayDefine = (conventions, text, name) =>
  conventions.functions.mayDefine(
    text.replace(conventions.functions.comment ?? conventions.stringOrComment, ' '),
    name,
  );

test.each([
  'exports.escape = (s) => s;',
  'module.exports = { escape(s) { return s; } };',
  'export { mine as escape };',
  'module.exports = { "escape": (s) => s };',
  'module.exports = { escape(s, each = (c) => c) { return s; } };',
  'const { escape, ...rest } = require("./tools");',
  'const isTick = (c) => /[`]/.test(c);\nfunction escape(s) { return s + ``; }',
  'const isFolder = (s) => s && /\\/*$/.test(s);\nfunction escape(s) { return s; }',
  'const { a, escape } = require("node:querystring");',
  'const QUOTES = /["`]/g;\nfunction escape(s) { return s + ``; }',
])('%j may define escape', (text) => expect(mayDefine(NODE_CONVENTIONS, text, 'escape')).toBe(true));

test('a definition in a comment is none', () =>
  expect(mayDefine(NODE_CONVENTIONS, '// function escape() {}\n/*\nlet escape;\n*/', 'escape')).toBe(false));

test.each(['sum, ', 'import ', 'global a '])('a long line of %j is read quickly', (piece) => {
  const start = performance.now();
  expect(mayDefine(PYTHON_CONVENTIONS, piece.repeat(30_000), 'sum')).toBe(false);
  expect(performance.now() - start).toBeLessThan(3000);
});

test.each([
  ['add_all = sum = total', true],
  ['(sum, mean) = (total, average)', true],
  ['sum: Callable[\n    [list], int\n] = total', true],
  ['globals()["sum"] = total', true],
  ['A = """a \\""" b"""\ndef sum(xs):\n    """Adds."""', true],
  ['print(sum([1]), end="")', false],
  ['try:\n    sum = lambda xs: 0\nexcept Exception: pass', true],
  ['from functools import \\\n    reduce as sum', true],
  ['sum: Callable = total', true],
  ['from helpers import *\ndef f():\n    sum = 0\nif sum == 1: pass', false],
])('whether %j may define sum: %s', (text, expected) =>
  expect(mayDefine(PYTHON_CONVENTIONS, text, 'sum')).toBe(expected),
);

test('a Python test’s code is its own, its helpers’ and the imports, with only the calls that can be the solution’s', () => {
  const suite = `import text as t
from text import (gcd)
def check(n): return gcd(n, len([]))
class A:
    def test_it(self): t.other()
class B:
    def test_it(self):
        t.pow(check(1))
`;
  const about = { file: 'test_text.py', files: [], layout: ['text.py'] };
  const code = PYTHON_CONVENTIONS.functions.asIfInScope(codeOfTests(about, () => suite)('B::test_it[a b] #2'), 'text');
  expect(code.match(/(?<!def )\b\w+\(/g)).toEqual(['pow(', 'gcd(']);
  const handout = '"""\n>>> all()\n"""\ndef sum(xs):\n    """\n    >>> sum([])\n    0\n    """\n    return max(xs)\n';
  expect(['sum', 'text.py'].map(codeOfExamples(about, () => handout))).toEqual(['sum([])', 'all()']);
});
