import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, read, report, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

test('a package’s folder stands for its solutions, and verify tells those of one name apart', async () => {
  const dir = folder({
    'problems/sum/data/secret/1.in': '1 2\n',
    'problems/sum/data/secret/1.ans': '3\n',
    'problems/sum/submissions/accepted/a.c': SUM_C,
    'problems/sum/submissions/wrong_answer/a.c': SUM_C.replace('a + b', 'a - b'),
  });
  // A limit is stored by the work that it measures, which other tests share.
  const env = { UMPIRE_CACHE_DIR: folder(), XDG_STATE_HOME: folder() };
  const { results, stderr } = await report(dir, ['run', 'problems/sum'], { env });
  expect(results.map(({ reference, verdict }) => [reference, verdict])).toEqual([
    [true, 'AC'],
    [false, 'WA'],
  ]);
  expect(stderr.match(/the time limit was measured/g)).toHaveLength(1);
  const { stdout } = await umpire(dir, ['verify'], { env });
  expect(stdout).toMatch(/✓ accepted\/a.c +AC.*\n +✓ wrong_answer\/a.c +WA/);
  expect(stdout).toContain('slowest right solution: accepted/a.c');
  expect(stdout).toContain('agrees with 1 given answer\n');
});

test('outside a workspace, the current folder can be the problem, and a solution’s folder cannot', async () => {
  const dir = folder({
    'sum/cases.yaml': SUM_CASES,
    'sum/validate.ts':
      "export default (input) => { const a = input.int('a', 1, 20); input.space(); input.int('b', 2, 5000 * a); input.newline(); }",
    'sum/solutions/reference.c': SUM_C,
    'sum/solutions/wrong.c': SUM_C.replace('a + b', 'a + b + (a == 20) * 98765'),
  });
  const verdicts = async (cwd, ...paths) =>
    (await report(cwd, ['run', ...paths])).results.map(({ verdict }) => verdict);
  expect([await verdicts(join(dir, 'sum')), await verdicts(join(dir, 'sum/solutions'), 'wrong.c')]).toEqual([
    ['AC', 'WA'],
    ['WA'],
  ]);
  expect((await umpire(dir, ['run', 'sum'])).exitCode).toBe(2);
  const shown = async (...flags) => (await umpire(join(dir, 'sum'), ['verify', '--json', ...flags])).stdout;
  expect(
    [await shown(), await shown('--public-only')].map((text) => [
      text.includes('98807'),
      text.includes('maximum, 100000'),
      JSON.parse(text).sound,
    ]),
  ).toEqual([
    [true, true, false],
    [false, false, false],
  ]);
});

test('in an empty folder, each command says what it lacks, and a first problem keeps reports out of git', async () => {
  const dir = folder({ 'a.c': SUM_C });
  expect((await umpire(dir, ['stress', 'a.c', '--against', 'a.c'])).stderr).toMatch(/both --against.*--generator/);
  await umpire(dir, ['new', 'sum']);
  expect(read(dir, '.gitignore')).toContain('/reports/');
  expect((await umpire(dir, ['grade'])).stderr).toContain('name the class’s folder or zip file');
});
