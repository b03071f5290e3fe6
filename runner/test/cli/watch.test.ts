import { expect, test } from 'vitest';
import { background, folder, SUM_C, SUM_CASES, until, write } from '../support/umpire.ts';

test('--watch judges again on save, and outlives a broken problem file', async () => {
  const dir = folder({ 'problems/p/cases.yaml': SUM_CASES, 'a.c': 'int main(' });
  const watching = background(dir, ['run', 'a.c', '--watch']);
  try {
    await until(() => /CE a.c[\s\S]*Waiting/.test(watching.log));
    write(dir, { 'problems/p/cases.yaml': 'samples: 5' });
    await until(() => /cases.yaml:1[\s\S]*Waiting/.test(watching.log));
    write(dir, { 'a.c': SUM_C, 'problems/p/cases.yaml': SUM_CASES });
    await until(() => /AC 100\/100[\s\S]*Waiting/.test(watching.log));
  } finally {
    watching.stop();
  }
  expect((await watching.ended).exitCode).toBe(130);
});
