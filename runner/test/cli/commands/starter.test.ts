import { expect, test } from 'vitest';
import { folder, report, umpire, write } from '../../support/umpire.ts';

test('a starter file can be judged as it is', async () => {
  const dir = folder({
    'problems/f/problem.yaml': 'function: { name: twice, parameters: { n: int }, returns: int }',
    'problems/f/cases.yaml': 'all: [{ input: { n: 4 }, output: 8 }]',
  });
  write(dir, { 'f.ts': (await umpire(dir, ['starter', 'f', '--language', 'typescript'])).stdout });
  expect((await report(dir, ['run', 'f.ts'])).results).toMatchObject([{ verdict: 'WA' }]);
  expect(await umpire(dir, ['starter', 'f', '--language', 'c'])).toMatchObject({ exitCode: 2, stdout: '' });
});
