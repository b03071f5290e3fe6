import { expect, test } from 'vitest';
import { KINDS } from '../../src/kinds/kinds.ts';
import { folder, umpire } from '../support/umpire.ts';

test.each([[[]], [['--function']], ...KINDS.slice(2).map(({ id }) => [['--kind', id]])])(
  'new %j writes a problem that passes verify with no warning',
  async (flags) => {
    const dir = folder();
    expect((await umpire(dir, ['new', '새-문제', ...flags])).exitCode).toBe(0);
    expect(await umpire(dir, ['verify', '--strict'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/forgets-the-last\.\w+ +WA +(AC +)?WA/),
    });
    expect(await umpire(dir, ['new', '새-문제'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('exists already'),
    });
  },
);
