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
  expect(JSON.parse(read(dir, 'results.json'))).toMatchObject({ score: 45, output: 'sum counts 45: late, 10% off' });
  const twice = await umpire(dir, ['run', 'upload', 'project', '--gradescope', 'results.json']);
  expect([twice.exitCode, twice.stderr]).toEqual([2, expect.stringContaining('several solutions to one problem')]);
  write(dir, { 'umpire.yaml': 'languages: { c: { program: no-such-cc } }' });
  expect(await resultsOf('upload')).not.toHaveProperty('score');
  expect(read(dir, 'results.json')).toContain('no-such-cc');
});
