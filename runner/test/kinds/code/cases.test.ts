/** What cases that are code do alike in every language, through the real command. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, report, umpire, under, write } from '../../support/umpire.ts';

const PYTHON = `def square(x):
    return x * x
def check(x):
    raise KeyError(x)
`;
const C = 'int square(int x) { return x * x; }\n';

function workspace(cases, files, problem = {}) {
  return folder({ ...under('problems/p', { 'cases.yaml': cases, ...problem }), ...files });
}

async function judged(dir, file, options) {
  return (await report(dir, ['run', file, '--problem', 'p'], options)).results[0];
}

const verdicts = ({ cases }) => cases.map(({ verdict }) => verdict);

test('the reference supplies an output and an exception', async () => {
  const cases = 'all: [{ code: print(square(3)) }, { code: check(1), raises: { from: reference } }]';
  const wrong = PYTHON.replace('x * x', 'x + x').replace('KeyError', 'IndexError');
  const dir = workspace(cases, { 'a.py': PYTHON, 'b.py': wrong }, { 'solutions/reference.py': PYTHON });
  expect(verdicts(await judged(dir, 'a.py'))).toEqual(['AC', 'AC']);
  expect((await judged(dir, 'b.py')).cases).toMatchObject([
    { verdict: 'WA', expected: '9\n', actual: '6\n', code: 'print(square(3))\n' },
    { verdict: 'WA', message: 'expected KeyError, but it raised IndexError: 1' },
  ]);
});

test('a case takes files, writes, an exit code and a checker, and is run again when it changes', async () => {
  const cases = (code, raises) => `all:
  - code: open("b", "w").write(str(square(int(open("a").read()))))
    files: { a: 4 }
    writes: { b: 16 }
  - { code: exit(square(2)), exit: 4 }
  - { code: 'print("${code}")', output: A, checker: { ignoreCase: true } }
  - { code: check(1), raises: ${raises} }
`;
  const dir = workspace(cases('a', 'LookupError'), { 'a.py': PYTHON }, { 'problem.yaml': 'languages: [python]' });
  expect(verdicts(await judged(dir, 'a.py'))).toEqual(['AC', 'AC', 'AC', 'AC']);
  write(dir, { 'problems/p/cases.yaml': cases('b', 'Error') });
  expect(verdicts(await judged(dir, 'a.py'))).toEqual(['AC', 'AC', 'WA', 'WA']);
});

test.each([
  ['python', 'a.py', 'import sys\ndef quits(): sys.exit(0)\ndef fine(): pass', 'Exception'],
  ['javascript', 'a.js', 'function quits() { process.exit(0); }\nfunction fine() {}', 'Error'],
])('in %s, neither quitting nor a missing function passes', async (id, file, source, raises) => {
  const cases = `all:
  - { code: quits(), output: "" }
  - { code: absent(), raises: ${raises} }
  - { code: fine(), raises: ${raises} }
  - { code: fine(), output: "" }
`;
  const result = await judged(workspace(cases, { [file]: source }, { 'problem.yaml': `languages: [${id}]` }), file);
  expect(verdicts(result)).toEqual(['RE', 'CE', 'WA', 'AC']);
  expect(result.cases[2].message).toBe(`expected ${raises}, but nothing was raised`);
});

test('code is chosen by language, and a language with none leaves the mark open', async () => {
  const cases = `all: [{ code: { c: 'printf("%d", square(3));', python: print(square(3)) }, output: 9 }]`;
  const dir = workspace(cases, {
    'a.c': C,
    'a.py': PYTHON,
    'a.js': 'const square = (x) => x * x;',
    'a.go': 'package main',
  });
  const results = await Promise.all(['a.c', 'a.py', 'a.js', 'a.go'].map((file) => judged(dir, file)));
  expect(results.map(({ verdict, score }) => [verdict, score])).toEqual([
    ['AC', 100],
    ['AC', 100],
    ['JE', null],
    ['JE', null],
  ]);
  expect(results[2].message).toContain('none in JavaScript');
});

test.each([
  ['c', C, 'printf("%d", sqare(3));'],
  ['py', PYTHON, 'print(sqare(3))'],
  ['py', PYTHON, 'print(square(3)'],
  ['js', 'const square = (x) => x * x;', 'console.log(square(3)'],
])('%s code that fails with the reference is the problem’s fault', async (extension, source, code) => {
  const file = `a.${extension}`;
  const cases = `all: [{ name: typo, code: '${code}', output: 9 }]`;
  const dir = workspace(cases, { [file]: source }, { [`solutions/reference.${extension}`]: source });
  expect(await judged(dir, file)).toMatchObject({ verdict: 'JE', message: expect.stringContaining('all/typo') });
  const { exitCode, stdout } = await umpire(dir, ['verify']);
  expect([exitCode > 0, stdout]).toEqual([true, expect.stringContaining('all/typo')]);
});

test.each([
  ['{ code: f(), output: 1 }', '', 'nothing tells which language this is'],
  ['{ code: f(), output: 1 }', 'languages: [c, java]', 'the problem takes several languages'],
  ['{ code: f(), output: 1 }', 'languages: [go]', 'a case cannot be code in "go"'],
  ['{ code: "", output: 1 }', 'languages: [c]', 'this is blank'],
  ['{ code: f();, raises: Error }', 'languages: [c]', 'C has no exceptions'],
  ['{ code: { python: f(), java: f(); }, raises: { python: E } }', '', 'an exception for each language'],
  ['{ input: 1, raises: E }', '', 'a case of a program cannot have this'],
])('%s is refused under "%s"', async (entry, settings, cause) => {
  const dir = workspace(`all:\n  - ${entry}`, { 'a.c': C }, settings ? { 'problem.yaml': settings } : {});
  expect((await umpire(dir, ['run', 'a.c', '--problem', 'p'])).stderr).toMatch(new RegExp(`cases.yaml:2.*${cause}`));
});

test('a hidden case’s code is in no message to the author, and in no file of the build', async () => {
  const cases = `rest: [{ code: 'printf("%d", square(40 + 2 /* SECRET */));', output: 1764 }]`;
  const files = { 'a.c': C, 'b.c': '#define square(x) ({ _Static_assert(0, #x); 1; })\nint other;' };
  const dir = workspace(cases, files, { 'problem.yaml': 'languages: [c]' });
  const env = { UMPIRE_CACHE_DIR: folder() };
  expect((await judged(dir, 'a.c', { env })).verdict).toBe('AC');
  const built = readdirSync(env.UMPIRE_CACHE_DIR, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.parentPath.includes('/builds/'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  expect(built).toContain(C);
  expect(built.join()).not.toContain('SECRET');
  const { verdict, message } = await judged(dir, 'b.c');
  expect([verdict, message]).toEqual(['CE', expect.not.stringContaining('40')]);
});

test('in C, memory is checked at the author’s line, and a function that is only declared costs its own cases', async () => {
  const source = `#include <stdlib.h>
int absent(void);
inline int one(void) { return 1; }
int through(void) { return absent(); }
int at(int index) { int *list = calloc(2, sizeof(int)), item = list[index]; free(list); return item + one(); }
`;
  const entries = ['at(1)', 'at(2)', 'through()', 'one()'].map(
    (call) => `{ code: 'printf("%d", ${call});', output: 1 }`,
  );
  const settings = { 'problem.yaml': 'languages: [c]\ngroups: { all: { sanitize: true } }' };
  const result = await judged(workspace(`all: [${entries}]`, { 'a.c': source }, settings), 'a.c');
  expect(verdicts(result)).toEqual(['AC', 'RE', 'CE', 'AC']);
  expect(result.cases[1].message).toMatch(/a\.c(:|, line )5|line 5 of a\.c/);
  expect(result.cases[2].message).toContain('absent');
});

test('stress refuses a problem whose cases are all code', async () => {
  const dir = workspace('all: [{ code: print(1) }]', { 'a.py': PYTHON }, { 'solutions/reference.py': PYTHON });
  expect((await umpire(dir, ['stress', 'a.py', '--problem', 'p'])).stderr).toContain('its cases are code');
});

test('in C, every case finds a function in another file, whatever it returns', async () => {
  const cases = String.raw`all:
  - { code: 'printf("%d\n", square(2) + cube(2));', output: 12 }
  - { code: 'printf("%d\n", fourth(1));', output: 1 }
  - { code: 'printf("%.1f\n", half(3));', output: 1.5 }
  - { code: 'printf("%.1f\n", half(5));', output: 2.5 }
  - { code: 'puts(word()); puts(word());', output: "a\na" }
  - { code: 'puts(word());', output: a }
  - { code: 'printf("%.1f\n", absent(1));', output: 1 }
  - { code: 'printf("%.1f\n", absent(2));', output: 1 }
`;
  const files = {
    'own/powers.c': `${C}int cube(int x) { return x * x * x; }\nint fourth(int x) { return square(square(x)); }\n`,
    'own/other.c': 'double half(int x) { return x / 2.0; }\nconst char *word(void) { return "a"; }\n',
  };
  const result = await judged(workspace(cases, files, { 'problem.yaml': 'languages: [c]' }), 'own');
  expect(verdicts(result)).toEqual(['AC', 'AC', 'AC', 'AC', 'AC', 'AC', 'CE', 'CE']);
  expect(result.cases[7].message).toContain('there is no function absent');
});

test.each([
  'while True:\n    try:\n        n = int(input("n? "))\n        break\n    except:\n        print("again")',
  'def ask():\n    while True:\n        try: return int(input())\n        except Exception: pass\nwhile True:\n    try: print(ask())\n    except: continue',
])('in Python, a top level that asks until it gets an answer does no harm: %#', async (menu) => {
  const cases = `all:
  - { code: print(square(3)), output: 9 }
  - { code: 'print(sum(int(input()) for _ in range(30)))', input: "${'1\\n'.repeat(30)}", output: 30 }
`;
  const dir = workspace(cases, { 'a.py': `${menu}\n${PYTHON}` }, { 'problem.yaml': 'languages: [python]' });
  expect(verdicts(await judged(dir, 'a.py'))).toEqual(['AC', 'AC']);
});

test.each(['check(1), raises: KeyErorr', 'square(1), raises: KeyError'])(
  'an exception that the reference does not raise is the problem’s fault: %s',
  async (text) => {
    const dir = workspace(
      `all: [{ name: typo, code: ${text} }]`,
      { 'a.py': PYTHON },
      { 'solutions/reference.py': PYTHON },
    );
    expect(await judged(dir, 'a.py')).toMatchObject({
      verdict: 'JE',
      message: expect.stringMatching(/all\/typo.*expected Key/),
    });
  },
);
