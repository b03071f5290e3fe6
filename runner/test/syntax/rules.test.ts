import { describe, expect, test } from 'vitest';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { checkRules } from '../../src/syntax/rules/check.ts';
import { FIXTURES, folder, read, report, resultFor, umpire, under, write } from '../support/umpire.ts';

const languages = new Languages(BUILT_IN_LANGUAGES);

function check(rules, files: Record<string, string>, more = {}) {
  const [main] = Object.keys(files);
  const language = languages.ofFile(main);
  const listed = Object.entries(files).map(([name, text]) => ({ name, text }));
  const sources = { language: language.id, main, files: listed, ...more };
  return checkRules(rules, { sources, language, headers: new Map() }, languages);
}

const forbid = (topic, name, inside?) => ({ mode: 'forbid', topic, name, in: inside });
const placesOf = (lines) => [...new Set(lines.map((line) => line.split(': ')[0]))];

describe.each(['\n', '\r\n'])('with lines that end in %j', (ending) => {
  const examples = read(FIXTURES, 'source-rules.txt').split(/^=== /m).slice(1);
  test.each(examples.map((text) => [text.split('\n')[0], text]))('%s', async (title, text) => {
    const [, topic, ...names] = title.split(' ');
    const files = {};
    const marked = { '!': [], '?': [] };
    for (const [head, ...lines] of text.split(/^--- /m).map((part) => part.split('\n'))) {
      const [name] = head.split(' ');
      for (const [at, line] of lines.entries()) marked[/ <([!?])$/.exec(line)?.[1]]?.push(`${name}:${at + 1}`);
      files[name] = lines.map((line) => line.replace(/ <[!?]$/, '')).join(ending);
    }
    const rules = names.map((name) => forbid(topic, name));
    const { breaches, doubts } = await check(rules, files);
    expect({ '!': placesOf(breaches), '?': placesOf(doubts) }).toEqual(marked);
  });
});

test('a rule in a function covers what is written in it, and a requirement is met through helpers', async () => {
  const text = 'def f():\n  def g():\n    x = 1\n  return h()\ndef h():\n  y = 1\n  return h()\ndef k(): pass\n';
  const recursion = ['f', 'k', 'absent'].map((name) => ({ ...forbid('syntax', 'recursion', name), mode: 'require' }));
  expect((await check([forbid('syntax', 'assignment', 'f'), ...recursion], { 'a.py': text })).breaches).toEqual([
    'a.py:3: This problem forbids "assignment" in f.',
    'This problem requires "recursion" in k, and the solution has none.',
    'This problem requires "recursion" in absent, and the solution has no function absent.',
  ]);
});

test('a spare file is exempt until something imports it', async () => {
  const breachesWith = async (main) =>
    (await check([forbid('calls', 'sorted')], { 'a.py': main, 'old.py': 'sorted(x)' }, { spare: ['old.py'] })).breaches;
  expect(await breachesWith('pass')).toEqual([]);
  expect(placesOf(await breachesWith('__import__("old")'))).toEqual(['old.py:1']);
});

test('at most twenty breaches are listed', async () => {
  const { breaches } = await check([forbid('calls', 'sorted')], { 'a.py': 'sorted(x)\n'.repeat(50) });
  expect(breaches.slice(19)).toEqual(['a.py:20: This problem forbids calling sorted.', 'There are 30 more.']);
});

const doubling = Array.from({ length: 30 }, (_, at) => `#define M${at + 1} M${at} M${at}\n`).join('');
test.each([
  ['a.py', 'x = 1\n'.repeat(200_000), 'larger than 1 MB'],
  ['a.js', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'nested more than'],
  ['a.c', `${doubling}int x = M30;`, 'macros expand too far'],
  ['a.py', `x = 1\nsorted(x\n`, 'cannot parse'],
])('%s that cannot be read is neither a breach nor a pass: %#', async (name, text, cause) => {
  expect(await check([forbid('calls', 'sorted')], { [name]: text })).toMatchObject({
    breaches: [],
    doubts: [expect.stringContaining(cause)],
  });
});

describe('in a workspace', () => {
  const workspace = (yaml, files = {}) =>
    folder(under('problems/one', { 'problem.yaml': yaml, 'cases.yaml': 'tests: [{ input: x, output: 1 }]', ...files }));

  test('a breach is CE, what cannot be checked is JE, and provided files are exempt', async () => {
    const dir = workspace('forbid: { syntax: [for] }', {
      'provided/given.py': 'for one in [1]: pass',
      'provided/each.h': '#define TWICE(i) for (int i = 0; i < 2; i++)',
    });
    write(dir, {
      'submissions/a/one.py': 'from given import one\nprint(one)',
      'submissions/b/one.py': '\nfor i in [1]: print(i)',
      'submissions/c/one.swift': 'print(1)',
      'submissions/d/one.c': '#include <stdio.h>\n#include <each.h>\nint main() { TWICE(i) { if (i) puts("1"); } }',
      'submissions/e/one.c': '#include <stdio.h>\nint main() <% puts("1"); %>',
      'submissions/f/one.c': 'int main() { for (;; }',
    });
    const graded = await report(dir, ['grade']);
    expect(graded.results.map(({ verdict }) => verdict)).toEqual(['AC', 'CE', 'JE', 'AC', 'JE', 'CE']);
    expect(resultFor(graded, 'b/one.py').message).toBe('one.py:2: This problem forbids "for".');
    expect(resultFor(graded, 'e/one.c').message).toContain('one.c:2');
    expect(resultFor(graded, 'f/one.c').message).toContain('error');
  });

  test('a change to the rules takes effect, and keeps the stored outcomes', async () => {
    const dir = write(workspace(''), { 'submissions/a/one.py': 'print(len("a"))' });
    const resultUnder = async (yaml) =>
      (await report(write(dir, { 'problems/one/problem.yaml': yaml }), ['grade'])).results[0];
    expect((await resultUnder('title: One')).verdict).toBe('AC');
    expect((await resultUnder('forbid: { calls: len }')).verdict).toBe('CE');
    expect(await resultUnder('require: { calls: len }')).toMatchObject({ verdict: 'AC', cases: [{ reused: true }] });
  });

  test.each([
    ['forbid:\n  syntax:\n    - for\n    - whlie', /problem.yaml:4.*no syntax "whlie"; did you mean "while"/],
    ['forbid:\n  - in: f\n    call: [a]', /problem.yaml:3.*did you mean "calls"/],
    ['languages: [swift]\nforbid: { calls: a }', /problem.yaml:2.*cannot be checked in Swift/],
    ['require: { syntax: goto }', /problem.yaml:1.*cannot be required in Python/],
    ['forbid: { calls: print }', /reference.py:1: This problem forbids calling print/],
    ['forbid: { in: absent, syntax: for }', /absent, but the reference defines no such function/],
  ])('verify refuses %j', async (yaml, complaint) => {
    const dir = workspace(yaml, { 'solutions/reference.py': 'print(1)' });
    const { stdout, stderr, exitCode } = await umpire(dir, ['verify']);
    expect(stdout + stderr).toMatch(complaint);
    expect(exitCode).not.toBe(0);
  });
});
