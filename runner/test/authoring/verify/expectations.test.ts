import { expect, test } from 'vitest';
import { checkSolution } from '../../../src/authoring/verify/expectations.ts';
import { judge, loadProblem, verify } from '../../../src/index.ts';
import { faultOfReference } from '../../../src/judge/judge.ts';
import { solutionTable } from '../../../src/reporters/terminal/solution-table.ts';
import { folder, report, umpire, under } from '../../support/umpire.ts';

const upTo = (most) => `n = int(input())\nprint(n if n <= ${most} else -1)\n`;
const GROUPS =
  'groups: { small: { points: 20, scoring: all }, score: { points: 30 }, full: { points: 50, needs: score } }\n';
const CASES = `small: [{ input: 1, output: 1 }, { input: 5, output: 5 }]
score: [{ input: 50, output: 50 }]
full: [{ input: 500, output: 500 }]`;
const problem = (files) => folder(under('p', { 'cases.yaml': CASES, ...files }));
const said = ({ problems: [{ findings }] }, wanted) =>
  findings.filter(({ check, level }) => check === wanted && level !== 'ok').map(({ message }) => message);

test('verdicts by group, scores and rules are held, in skipped groups and cases too', async () => {
  const expectations = {
    a: '{ small: AC, score: WA, full: WA }',
    b: '{ score: 20, groups: { score: WA }, full: SKIP }',
    c: '{ small: WA, full: TLE }',
    d: '{ full: AC, score: [30, 50] }',
    e: '{ score: partial, rules: [{ permitted: [AC, WA] }, { in: small/2, required: AC }] }',
    f: 'skip',
  };
  const dir = problem({
    'problem.yaml': `${GROUPS}solutions:\n${Object.entries(expectations)
      .map(([name, text]) => `  ${name}.py: ${text}\n`)
      .join('')}`,
    ...Object.fromEntries([...'abcdf'].map((name) => [`solutions/${name}.py`, upTo(5)])),
    'solutions/e.py': 'print({ 1: 0 }[int(input())])',
  });
  const verified = await report(dir, ['verify', './p']);
  expect(said(verified, 'solutions').map((text) => text.split(': ')[0])).toEqual([
    'c.py got AC in small, not WA',
    'c.py would get WA in full, not TLE',
    'd.py is skipped in full, not AC, because it fails a group that full needs',
    'd.py scored 20, not 30 to 50',
    'e.py scored 0 of 100, not a part of the points',
    'e.py got RE on small/2, where only AC or WA is permitted',
    'e.py got AC on no case of small/2',
  ]);
  const { solutions } = verified.problems[0];
  expect(solutions.map(({ surprises }) => surprises.length)).toEqual([0, 0, 2, 2, 3]);
  expect(solutions[0].groups[2]).toEqual({ name: 'full', verdict: 'WA', skipped: true, expected: ['WA'] });
  expect(solutionTable(solutions)[3]).toMatch(/✗ c\.py +by group +AC✗ +WA +WA✗ +20$/);
});

test('a package’s lenient verdict hides no lost points, and full marks for a partial solution are a warning', () => {
  const result = (score) => ({ verdict: 'WA', ruledVerdict: 'AC', score, maxScore: 100, groups: [], message: 'why' });
  const found = (jury, score) =>
    checkSolution('a', jury, result(score), []).findings.map(({ level, message }) => `${level} ${message}`);
  expect(found({ expected: ['AC'] }, 40)).toEqual(['warning a is accepted with only 40 of 100: why']);
  expect(found({ expected: ['AC'] }, 100)).toEqual([]);
  expect(found({ expected: ['AC', 'WA'], partial: true }, 100)).toEqual([
    expect.stringMatching(/^warning a scored 100/),
  ]);
  expect([40, 100].map((score) => faultOfReference(result(score)) !== undefined)).toEqual([true, false]);
});

test('of two problems with one name, neither is silently left out', async () => {
  const dir = folder({ 'a/p/cases.yaml': CASES, 'b/p/cases.yaml': CASES });
  const { stderr, exitCode } = await umpire(dir, ['verify', 'a/p', './a/p', 'b/p']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('a/p and b/p are both called "p"')]);
});

test('a slip in an expectation is named', async () => {
  const dir = problem({
    'problem.yaml': `${GROUPS}solutions:\n  a.py: { smal: AC, score: [400, 200], language: cobol, rules: [{ in: full/9 }] }`,
    'solutions/a.py': '',
  });
  const { stderr, exitCode } = await umpire(dir, ['verify', './p']);
  expect(exitCode).toBe(2);
  for (const cause of [
    /smal: .*no such group.*small/,
    /lower score comes first/,
    /worth only 100/,
    /"cobol"/,
    /"full\/9"/,
  ])
    expect(stderr).toMatch(cause);
});

test('bounds are broken and reached group by group', async () => {
  const upToBound = (most) =>
    report(
      problem({
        'validate.ts': `export default (input, _, { group }) => { input.int('n', 1, group === 'small' ? ${most} : 500); input.newline(); };`,
      }),
      ['verify', './p'],
    );
  expect(said(await upToBound(4), 'inputs')).toEqual([
    expect.stringMatching(/^small\/2: .*n is 5, but must be from 1 to 4 \(by the rules of the group small\)$/),
  ]);
  expect(said(await upToBound(10), 'bounds')).toEqual(['no case of small has n at its maximum, 10']);
});

test('subtasks may share a case, but not repeat one', async () => {
  const dir = problem({
    'problem.yaml': GROUPS,
    'cases.yaml': CASES.replace('input: 5,', 'input: 1,').replace('input: 50,', 'input: 1,'),
  });
  expect(said(await report(dir, ['verify', './p']), 'duplicates')).toEqual(['small/1 and small/2 have the same input']);
});

test('repeated inputs past the first ten are counted', async () => {
  const small = Array.from({ length: 30 }, (_, at) => ({ input: at % 15, output: 1 }));
  const twins = said(
    await report(problem({ 'cases.yaml': JSON.stringify({ small }) }), ['verify', './p']),
    'duplicates',
  );
  expect(twins.slice(9)).toEqual([
    'small/10 and small/25 have the same input',
    '5 more sets of cases have the same input',
  ]);
});

test.each([10, 25])('a table of %i groups fits 80 columns, and loses no mark', (count) => {
  const groups = Array.from({ length: count }, (_, at) => ({ name: `subtask-number-${at}`, verdict: 'TLE' }));
  const solutions = Array.from({ length: 40 }, (_, at) => ({
    name: `partially_accepted/a_long_name_of_a_solution_${at}.cpp`,
    expected: ['TLE'],
    groups,
    surprises: [{ about: 'group', group: groups[at % count].name }],
    result: { verdict: 'TLE', score: 33.33 },
  }));
  const lines = solutionTable(solutions, 80);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(lines.join('\n').match(/TLE✗/g)).toHaveLength(40);
  expect(lines.filter((line) => line.includes('39.cpp'))).toHaveLength(Math.ceil(count / 10));
});

test('the library verifies, and judges a problem’s own solution in its language', async () => {
  const dir = problem({
    'problem.yaml': 'solutions: { own/a.cpy: { small: WA, language: python } }',
    'own/a.cpy': upTo(5),
  });
  const loaded = await loadProblem(`${dir}/p`);
  const { solutions } = await verify(loaded);
  expect(solutions[0].surprises).toEqual([{ about: 'group', group: 'small', message: 'got AC in small, not WA' }]);
  expect((await judge(loaded, `${dir}/p/own/a.cpy`)).score).toBe(50);
});
