import { expect, test } from 'vitest';
import { folder, SUM_C, umpire } from '../support/umpire.ts';

test('--case shows a long input and output in full', async () => {
  const input = `1 2 ${'7 '.repeat(4000)}end`;
  const dir = folder({
    'problems/p/cases.yaml': `all:\n  - { name: long, input: ${input}, output: 3 }\n  - { input: 1 1, output: 9 }`,
    'a.c': SUM_C,
  });
  expect(await umpire(dir, ['run', 'a.c', '--case', 'long'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(`│ ${input}\n  expected:\n  │ 3\n  output:\n  │ 3\nAC`),
  });
});
