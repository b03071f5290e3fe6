import { expect, test } from 'vitest';
import { folder, umpire } from '../support/umpire.ts';

test.each([[[]], [['--function']]])('new %j writes a problem that passes verify with no warning', async (flags) => {
  const dir = folder();
  expect((await umpire(dir, ['new', '새-문제', ...flags])).exitCode).toBe(0);
  expect(await umpire(dir, ['verify', '--strict'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/forgets-the-last.ts +WA +WA/),
  });
  expect(await umpire(dir, ['new', '새-문제'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('exists already'),
  });
});
