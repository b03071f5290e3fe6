import type { Result } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';

/**
 * Limits that suit the jury's PyPy can be too tight for CPython, while PyPy lacks some of what CPython has. So a `.py`
 * that is too slow is judged again under PyPy, and keeps the better result.
 */
export async function withPyPyRetry(
  first: Result,
  submission: Submission,
  judge: (submission: Submission) => Promise<Result>,
): Promise<Result> {
  const isSlow = first.cases.some(({ verdict }) => verdict === 'TLE');
  if (!isSlow || first.language !== 'python' || first.score === null || submission.isJury) return first;
  const language = 'pypy';
  const second = await judge({ ...submission, language, read: () => ({ ...submission.read(), language }) });
  // Where PyPy does not work, nobody knows the mark.
  if (second.score === null) return second;
  return second.score > first.score || (second.score === first.score && second.verdict === 'AC') ? second : first;
}
