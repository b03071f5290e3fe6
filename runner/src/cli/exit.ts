import type { Report } from '../model/report.ts';

export const EXIT = { ok: 0, failed: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

/** `verdictsCount` is whether a solution that is not accepted fails the command. */
export function exitCodeOf({ results, unmatched, checks, marks }: Report, verdictsCount: boolean): number {
  if (results.some(({ verdict }) => verdict === 'JE') || checks.some(({ level }) => level === 'fault'))
    return EXIT.judgeError;
  if (checks.some(({ level }) => level === 'error')) return EXIT.failed;
  const failed = results.some(({ verdict, reference }) => verdict !== 'AC' && (verdictsCount || reference));
  // Manual marks are expected to be open at first, so they fail nothing.
  const lacksTime = marks?.authors.some((own) => own.marks.some(({ open }) => open === 'time'));
  return failed || lacksTime || unmatched.some(({ kind }) => kind === 'source') ? EXIT.failed : EXIT.ok;
}
