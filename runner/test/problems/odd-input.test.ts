import { expect, test } from 'vitest';
import { parseClassFile } from '../../src/languages/jvm/class-file.ts';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { InputError, JudgeError } from '../../src/model/errors.ts';
import { globMatcher } from '../../src/problems/foreign/kattis/globs.ts';
import { loadProblem } from '../../src/problems/load.ts';
import { Roster } from '../../src/submissions/roster/roster.ts';
import { parseTable } from '../../src/submissions/roster/table.ts';
import { canvasCsv } from '../support/rosters.ts';
import { folder, SUM_CASES } from '../support/umpire.ts';

const LANGUAGES = new Languages(BUILT_IN_LANGUAGES);

test.each([
  ['scratch: { a: 1 }', 'problem.yaml:1: scratch: expected true or false, got a mapping'],
  ['feedback: { hints: [{}] }', 'problem.yaml:1: feedback.hints: expected true or false, got a list'],
])('%s is refused at its line', (settings, message) => {
  const load = () => loadProblem(folder({ 'problem.yaml': settings, 'cases.yaml': SUM_CASES }), LANGUAGES);
  expect(load).toThrow(InputError);
  expect(load).toThrow(message);
});

test.each([
  ['rejected/{a, b}*.py', 'rejected/b2.py', true],
  ['rejected/{a,b}*.py', 'rejected/c.py', false],
  ['secret/g*/', 'secret/g1/01', true],
  ['secret/g', 'secret/g1/01', false],
  ['*.py', 'accepted/a.py', false],
  ['a.(b)+', 'a.(b)+', true],
])('the glob %s on %s gives %s', (glob, path, matches) => {
  expect(globMatcher(glob)(path)).toBe(matches);
});

test('a glob of many stars or letters is matched', () => {
  expect(globMatcher(`${'*a'.repeat(30)}b`)('a'.repeat(60))).toBe(false);
  expect(globMatcher('ab'.repeat(40_000))('ab'.repeat(40_000))).toBe(true);
});

test('a row of a Canvas export may end after its id', () => {
  const table = parseTable(() => Buffer.from(`${canvasCsv('Ada,101,71,ada')}\nBo,102`), 'export.csv');
  expect(new Roster(table).students.map(({ id }) => id)).toEqual(['101', '102']);
});

test('a class file that is cut short is the judge’s fault', () => {
  const whole = Buffer.from(
    'cafebabe0000003d 0003 01000141 070001 0001 0002 0000 0000 0000 0000 0000'.replaceAll(' ', ''),
    'hex',
  );
  expect(parseClassFile(whole).name).toBe('A');
  for (const size of whole.keys()) expect(() => parseClassFile(whole.subarray(0, size))).toThrow(JudgeError);
});
