import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, repository } from '../support/repository.ts';
import { folder, git, read, report, SUM_C, SUM_CASES, umpire, write } from '../support/umpire.ts';

test('--changed judges whole solutions that changed since the merge base, and verifies changed problems', async () => {
  const dir = await repository();
  const changed = async () => {
    const { exitCode, results, checks } = await report(dir, ['run', '--changed', 'main']);
    return [
      exitCode,
      ...results.map(({ author, verdict }) => `${author} ${verdict}`),
      ...checks.filter(({ level }) => level === 'error').map(({ check }) => check),
    ];
  };
  expect(await umpire(dir, ['run', '--changed', 'main'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^No solution has changed/),
  });
  expect(read(dir, 'reports/summary.md')).toMatch(/^# Umpire\n\nNo solution has changed[^|]*$/);
  await commit(dir, { 'submissions/학생/add.h': '#define ADD b + a' });
  expect(await changed()).toEqual([0, '학생 AC']);
  write(dir, { 'submissions/new/sum.c': SUM_C });
  rmSync(join(dir, 'submissions/학생/add.h'));
  expect(await changed()).toEqual([1, 'new AC', '학생 CE']);
  await git(dir, 'reset', '--hard', 'main');
  await git(dir, 'clean', '-fd');
  write(dir, { 'problems/sum/cases.yaml': SUM_CASES.replace('42', '41') });
  expect(await changed()).toEqual([1, 'answers', 'solutions']);
});

test('--changed refuses a shallow clone, an unknown ref and a folder outside git', async () => {
  const [dir, clone] = [await repository(), folder()];
  await git(clone, 'clone', '--depth', '1', '--branch', 'main', `file://${dir}`, '.');
  const refusals = [
    [clone, 'main', /shallow clone.*fetch-depth: 0/],
    [dir, '--all', /no merge base/],
    [folder({ 'problems/sum/cases.yaml': SUM_CASES }), 'main', /not a git repository/],
  ];
  for (const [cwd, ref, cause] of refusals)
    expect(await umpire(cwd, ['run', `--changed=${ref}`])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(cause),
    });
});
