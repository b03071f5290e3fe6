import { expect, test } from 'vitest';
import { withPyPyRetry } from '../../src/judge/pypy-retry.ts';

test.each([
  ['AC', 100, 'pypy'],
  ['AC', 60, 'pypy'],
  ['AC', 50, 'python'],
  ['TLE', 60, 'python'],
  ['WA', 70, 'pypy'],
  ['JE', null, 'pypy'],
])('after 60 points and a TLE, %s with %s points under PyPy leaves the result of %s', async (verdict, score, kept) => {
  const first = { language: 'python', verdict: 'TLE', score: 60, cases: [{ verdict: 'TLE' }] };
  const result = await withPyPyRetry(first, {}, async ({ language }) => ({ language, verdict, score }));
  expect(result.language).toBe(kept);
});
