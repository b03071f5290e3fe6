import type { Report } from '../model/report.ts';

export const EXIT = { ok: 0, failed: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

/** `verdictsCount` is whether a solution that is not accepted fails the command. */
export function exitCodeOf({ results, unmatched }: Report, verdictsCount: boolean): number {
  if (results.some(({ verdict }) => verdict === 'JE')) return EXIT.judgeError;
  const failed = results.some(({ verdict, reference }) => verdict !== 'AC' && (verdictsCount || reference));
  return failed || unmatched.some(({ kind }) => kind === 'source') ? EXIT.failed : EXIT.ok;
}
