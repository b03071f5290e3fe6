import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, read, SUM_C, SUM_CASES, umpire, write } from '../support/umpire.ts';

test('--gradescope scores one student, and shows only the verdicts of hidden cases', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES.replace('42', '987654'),
    'upload/main.c': SUM_C,
    'empty/notes.txt': '',
  });
  const resultsOf = async (path) => {
    rmSync(join(dir, 'results.json'), { force: true });
    await umpire(dir, ['run', path, '--gradescope', 'results.json']);
    return JSON.parse(read(dir, 'results.json'));
  };
  expect(await resultsOf('upload')).toMatchObject({
    score: 50,
    output_format: 'text',
    stdout_visibility: 'hidden',
    tests: [
      { name: 'sum samples/1', status: 'passed' },
      { status: 'failed', score: 0, max_score: 50, output: 'wrong answer on a hidden case' },
      { status: 'passed', score: 50 },
    ],
  });
  expect(read(dir, 'results.json')).not.toContain('987654');
  expect(await resultsOf('empty')).toMatchObject({
    score: 0,
    output: expect.stringContaining('No solution was found'),
  });
  write(dir, { 'project/src/sum.c': SUM_C, 'project/test/notes.py': '', 'class/a/sum.c': SUM_C });
  expect((await resultsOf('project')).score).toBe(50);
  write(dir, { 'grading.yaml': 'late: { authors: { a: 10% } }' });
  await umpire(dir, ['grade', 'class', '--gradescope', 'results.json']);
  expect(JSON.parse(read(dir, 'results.json'))).toMatchObject({
    score: 45,
    output: '50 from the tests, late, 10% off −5',
  });
  const twice = await umpire(dir, ['run', 'upload', 'project', '--gradescope', 'results.json']);
  expect([twice.exitCode, twice.stderr]).toEqual([2, expect.stringContaining('several solutions to one problem')]);
  write(dir, { 'umpire.yaml': 'languages: { c: { program: no-such-cc } }' });
  expect(await resultsOf('upload')).not.toHaveProperty('score');
  expect(read(dir, 'results.json')).toContain('no-such-cc');
});

test('an autograder marks by an assignment’s rules, and tells nothing of other students', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES.replace('42', '987654'),
    'problems/max/cases.yaml': SUM_CASES,
    'box/submission/main.c': SUM_C,
    'assignments/hw1.yaml': `problems: { sum: 40 }
manual: { style: 10 }
late: { due: 2026-03-01T23:59:00+09:00, perDay: 10% }
teams: { red: [lee, SECRET-mate] }
extensions: { red: 2026-03-05, SECRET-other: 2026-03-09 }
overrides:
  Kim@example.com: { sum: { adjust: -4, comment: No error handling } }
  SECRET-other: { sum: { score: 1, comment: SECRET } }`,
  });
  const resultsOf = async (names, created_at = '2026-03-02T08:00:00.365935-07:00') => {
    const users = names.map((name, id) => ({ id, name: name.toUpperCase(), email: `${name}@example.com` }));
    write(dir, { 'box/submission_metadata.json': JSON.stringify({ created_at, users }) });
    await umpire(dir, ['run', 'box/submission', '--assignment', 'hw1', '--gradescope', 'results.json']);
    expect(read(dir, 'results.json')).not.toContain('SECRET');
    return JSON.parse(read(dir, 'results.json'));
  };
  const kim = await resultsOf(['kim']);
  expect(kim).toMatchObject({ score: 12, tests: [{}, { score: 0, max_score: 20 }, { score: 20, max_score: 20 }] });
  expect(kim.output.split('\n')).toEqual([
    '20 from the tests, 2 days late −4, No error handling −4; handed in 2026-03-03 00:00:00 +09:00',
    'style (10 points) is marked by hand in Gradescope, and is not in this score.',
  ]);
  expect((await resultsOf(['lee'])).score).toBe(20);
  const pair = await resultsOf(['kim', 'lee']);
  expect([pair.score, pair.output]).toEqual([undefined, expect.stringContaining('marks differ')]);
  const untimed = await resultsOf(['kim'], 'yesterday');
  expect([untimed.score, untimed.extra_data.causes]).toEqual([undefined, [expect.stringContaining('created_at')]]);
});
