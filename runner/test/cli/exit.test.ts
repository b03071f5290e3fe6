import { expect, test } from 'vitest';
import { folder, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

const SUM = { 'problems/sum/cases.yaml': SUM_CASES };
const WRONG = SUM_C.replace('a + b', 'a == 5 ? 0 : a + b');

test.each([
  [['run', 'submissions/a'], 0],
  [['run'], 1],
  [['grade'], 0],
  [['grade', 'stray', '--only', 'sum,other'], 1],
  [['run', 'gone.c'], 2],
  [['run', 'loose.c'], 2],
  [['run', 'loose.c', '--problem', 'sum'], 0],
  [['run', 'loose.c', '--problem', 'problems/sum'], 0],
  [['run', '--problem', 'smu'], 2],
  [['run', '--jobs', '0'], 2],
  [['grade', '--fail-fast'], 2],
  [['run', '--out', 'loose.c/x'], 2],
  [['rnu'], 2],
])('%j exits with %i', async (args, code) => {
  const files = {
    'submissions/a/sum.c': SUM_C,
    'submissions/b/sum.c': WRONG,
    'stray/a/sum.c': SUM_C,
    'stray/b/x.c': SUM_C,
    'loose.c': SUM_C,
  };
  const { exitCode, stderr } = await umpire(folder({ ...SUM, 'problems/other/cases.yaml': SUM_CASES, ...files }), args);
  expect(exitCode).toBe(code);
  expect(stderr).toMatch(code === 2 ? /^error: (?!a fault)/ : /^$/);
});
