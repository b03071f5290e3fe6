import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROTOCOLS } from '../../../src/checkers/protocols.ts';
import { checkText } from '../../../src/checkers/text-checker.ts';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { folder, read, report, SUM_C, umpire, under, write } from '../../support/umpire.ts';
import { zip } from '../../support/zip.ts';

const load = (files) => loadProblem(folder(files), new Languages(BUILT_IN_LANGUAGES));
const pair = (path, input = '1 2\n', answer = '3\n') => ({ [`data/${path}.in`]: input, [`data/${path}.ans`]: answer });
const outline = ({ groups }) =>
  groups.map(({ name, points, scoring, needs }) => [name, points, scoring, ...needs].join(' '));
const BASE = { ...pair('sample/1'), ...pair('secret/1') };
const MODERN = 'problem_format_version: 2025-09\n';

test.each([
  ['N.in', 'N.out'],
  ['tests/N.in', 'tests/N.ans'],
  ['inputN.txt', 'outputN.txt'],
  ['input/N.txt', 'output/N.txt'],
  ['input/inputN.txt', 'output/outputN.txt'],
  ['fill-out.in.N', 'fill-out.out.N'],
])('%s pairs with %s, in natural order', (input, answer) => {
  const names = ['1', '2', '10'].map((n) => [input, answer].map((name) => name.replace('N', n)));
  const { groups } = load(Object.fromEntries(names.flat().map((name) => [name, ''])));
  expect(groups.flatMap(({ cases }) => cases.map((item) => [item.input.file, item.answer.file]))).toEqual(names);
});

test.each([
  [{ '1.in': '', '1.out': '', '2.in': '' }, /2\.in: this input has no answer/],
  [{ '1.in': '', '1.out': '', '1.ans': '' }, /1\.ans is the same case’s answer/],
  [{ '1.in': '', '1.out': '', 'check.cpp': '' }, /check\.cpp: .*not supported/],
  [{ ...BASE, 'problem.yaml': `${MODERN}type: [submit-answer]` }, /not support "submit-answer"/],
  [{ ...BASE, 'problem.yaml': 'validator_flags: fuzzy' }, /no flag "fuzzy"/],
  [{ ...BASE, 'problem.yaml': 'validation: custom' }, /no output validator/],
  [{ ...BASE, 'data/secret/testdata.yaml': 'grading: custom' }, /custom grader in a pass-fail/],
])('mistake %# is refused by name', (files, message) => {
  expect(() => load(files)).toThrow(message);
});

test.each([
  ['', 'Yes 1\n', ' yES\n1', 'Yes 1.0'],
  ['case_sensitive', 'Yes\n', 'Yes', 'yes\n'],
  ['space_change_sensitive', 'a b\n', 'A b\n', 'a b'],
  ['float_relative_tolerance 0.1', '100', '109', '111'],
  ['float_absolute_tolerance 0.1 space_change_sensitive', '100 2\n', '100.05 2\n', '100  2\n'],
])('the default validator with "%s"', (flags, answer, right, wrong) => {
  const { checker } = load({ ...BASE, 'problem.yaml': `validator_flags: ${flags}` });
  const passes = (output) => checkText({ output: Buffer.from(output), answer: Buffer.from(answer) }, checker).ok;
  expect([right, wrong].map(passes)).toEqual([true, false]);
});

test('empty flags replace those of the folder above', () => {
  const { checker } = load({
    ...pair('secret/1'),
    'data/testdata.yaml': 'output_validator_flags: float_tolerance 0.1',
    'data/secret/testdata.yaml': 'output_validator_flags: ""\non_reject:',
  });
  expect(checkText({ output: Buffer.from('101'), answer: Buffer.from('100') }, checker).ok).toBe(false);
});

test('limits come from the package, and a missing time limit is noted', () => {
  const given = load({ ...BASE, 'problem.yaml': `${MODERN}limits: { time_limit: 1.5, memory: 64 }` });
  expect([given.limits, given.notes]).toEqual([
    { timeMs: 1500, diskBytes: 64 << 20, memoryKb: 65536, outputBytes: 8 << 20 },
    [],
  ]);
  expect(load({ ...BASE, '.timelimit': '3\n' }).limits.timeMs).toBe(3000);
  expect(load(BASE).notes).toEqual([expect.stringContaining('no time limit, so it is 2 s')]);
});

test('each dialect’s groups keep their scores', () => {
  const data = { ...pair('sample/1'), ...pair('secret/a/1'), ...pair('secret/b/1'), ...pair('secret/b/2') };
  expect(outline(load(data))).toEqual(['samples 0 all', 'secret 100 all samples']);
  const legacy = {
    'problem.yaml': 'type: scoring',
    'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
    'data/secret/a/testdata.yaml': 'accept_score: 30\ngrader_flags: min',
    'data/secret/b/testdata.yaml': 'accept_score: 5',
  };
  expect(outline(load({ ...data, ...legacy }))).toEqual(['samples 0 each', 'a 30 all', 'b 10 each']);
  const modern = {
    'problem.yaml': `${MODERN}type: scoring`,
    'data/secret/a/test_group.yaml': 'max_score: 30',
    'data/secret/b/test_group.yaml': 'max_score: 70\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]',
  };
  expect(outline(load({ ...data, ...modern }))).toEqual(['samples 0 each', 'a 30 all', 'b 70 each samples a']);
});

test('testlib’s status is read after a checker’s debugging, and never from the solution’s words', () => {
  const ruling = (code, stderr) => PROTOCOLS.testlib.ruling(code, stderr, {}, 1);
  expect(ruling(0, 'n = 3\npartially correct (0) poor')).toMatchObject({ ok: false, score: 0 });
  expect(ruling(7, 'n = 3\npoints 0.5 half')).toMatchObject({ ok: false, score: 0.5 });
  expect(ruling(1, 'wrong answer got\npartially correct (100)')).toMatchObject({ ok: false });
  expect(ruling(1, 'wrong answer got\npanic: x')).toMatchObject({ ok: false });
  expect(ruling(2, 'n = 3\npanic: x')).toBeUndefined();
});

const SCORED = {
  ...pair('sample/1'),
  'data/sample/test_group.yaml': 'output_validator_args: ["7"]',
  ...pair('secret/a/1'),
  ...pair('secret/b/1'),
  'problem.yaml': `${MODERN}type: scoring\nname: { en: Sum }`,
  'data/secret/a/test_group.yaml': 'max_score: 40\nscore_aggregation: min\noutput_validator_args: ["40"]',
  'data/secret/b/test_group.yaml':
    'max_score: 60\nscore_aggregation: min\noutput_validator_args: ["15"]\ninput_validator_args: ["9"]',
  'output_validator/codes.h': 'enum { RIGHT = 42, WRONG };\n',
  'output_validator/check.c': `#include <stdio.h>
#include "codes.h"
int main(int count, char **words) {
  int got = 0;
  char path[4096];
  if (scanf("%d", &got) != 1 || got != 3) return WRONG;
  snprintf(path, sizeof path, "%sscore.txt", words[3]);
  fputs(words[4], fopen(path, "w"));
  return RIGHT;
}`,
  'input_validators/small.c': `#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) { int a; scanf("%d", &a); return count < 2 || a <= atoi(words[1]) ? 42 : 43; }`,
  'submissions/accepted/sum.c': SUM_C,
  'submissions/accepted/sum.hs': '',
  'submissions/wrong_answer/sum.c': 'int main(void) {}',
};

test('a zipped package is verified in place, and imported once with the same results', async () => {
  const dir = folder({ 'sum.zip': await zip(under('wrapper', SCORED)) });
  const marks = async (problem) => {
    const { problems, exitCode, stderr } = await report(dir, ['verify', problem]);
    return { exitCode, stderr, got: problems[0].solutions.map(({ result }) => `${result.verdict} ${result.score}`) };
  };
  const expected = { exitCode: 0, got: ['AC 55', 'WA 0'] };
  expect(await marks('sum.zip')).toMatchObject({ ...expected, stderr: expect.stringContaining('sum.hs') });
  expect((await umpire(dir, ['import', 'sum.zip'])).exitCode).toBe(0);
  expect(await marks('sum')).toMatchObject(expected);
  expect(read(dir, 'problems/sum/problem.original.yaml')).toBe(SCORED['problem.yaml']);
  expect(await umpire(dir, ['import', 'sum.zip'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('exists already'),
  });
});

test('a change deep in a package outdates its stored outcomes, and an invalid input is named', async () => {
  const dir = folder({ ...under('problems/sum', SCORED), 'sum.c': SUM_C });
  const judged = async () => (await report(dir, ['run', 'sum.c'])).results[0];
  expect((await judged()).score).toBe(55);
  write(dir, {
    'problems/sum/data/secret/a/test_group.yaml': SCORED['data/secret/a/test_group.yaml'].replace('"40"', '"10"'),
  });
  expect((await judged()).score).toBe(25);
  write(dir, { 'problems/sum/data/secret/b/1.in': '10 -7\n' });
  expect(await judged()).toMatchObject({ verdict: 'JE', message: expect.stringMatching(/b\/1.*small\.c/) });
});

test('an import that meets a link out of the package leaves nothing behind', async () => {
  const dir = folder({ 'cases/1.in': '', 'other.txt': '' });
  symlinkSync('../other.txt', join(dir, 'cases/1.out'));
  expect((await umpire(dir, ['import', 'cases'])).stderr).toContain('1.out: this link leads out');
  expect(existsSync(join(dir, 'problems/cases'))).toBe(false);
});

test.each([
  ['1,5', '"1,5"'],
  ['11', '"11"'],
  ['', 'nothing'],
])('a score.txt of %j is named as the fault', (score, shown) => {
  const files = { folder: folder({ 'score.txt': score }) };
  expect(() => PROTOCOLS.kattis.ruling(42, '', files, 10)).toThrow(
    `its score.txt must be a number from 0 to 10, but is ${shown}`,
  );
});

test('full_feedback makes no samples of secret cases, and dialogues stand for an interactive problem’s samples', () => {
  const { groups, interactions } = load({
    ...BASE,
    'problem.yaml': `${MODERN}type: interactive`,
    'output_validator/v.py': '',
    'data/secret/test_group.yaml': 'full_feedback: true',
    'data/sample/1.interaction': '<1 2\n>3\n',
  });
  expect(groups.map((group) => [group.public, group.sample])).toEqual([
    [true, undefined],
    [true, false],
  ]);
  expect(interactions).toEqual(['data/sample/1.interaction']);
});
