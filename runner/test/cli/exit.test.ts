import { expect, test } from 'vitest';
import { folder, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

const SUM = { 'problems/sum/cases.yaml': SUM_CASES };
const WRONG = SUM_C.replace('a + b', 'a == 5 ? 0 : a + b');

test.each([
  [['run', 'submissions/a'], 0],
  [['run'], 1],
  [['grade'], 0],
  [['grade', 'stray', '--only', 'sum,other'], 1],
  [['run', 'gone.c'], 2, /^error: .*gone\.c/s],
  [['run', 'loose.c'], 2, /^error: .*loose\.c.*--problem/s],
  [['run', 'loose.c', '--problem', 'sum'], 0],
  [['run', 'loose.c', '--problem', 'problems/sum'], 0],
  [['run', '--problem', 'smu'], 2, /^error: .*did you mean "sum"/s],
  [['run', '--jobs', '0'], 2, /^error: .*--jobs/s],
  [['grade', '--fail-fast'], 2, /^error: .*unknown option '--fail-fast'/s],
  [['run', '--out', 'loose.c/x'], 2, /^error: .*loose\.c\/x/s],
  [['rnu'], 2, /^error: .*unknown command 'rnu'/s],
])('%j exits with %i', async (args, code, message = /^$/) => {
  const files = {
    'submissions/a/sum.c': SUM_C,
    'submissions/b/sum.c': WRONG,
    'stray/a/sum.c': SUM_C,
    'stray/b/x.c': SUM_C,
    'loose.c': SUM_C,
  };
  const { exitCode, stderr } = await umpire(folder({ ...SUM, 'problems/other/cases.yaml': SUM_CASES, ...files }), args);
  expect(exitCode).toBe(code);
  expect(stderr).toMatch(message);
});
