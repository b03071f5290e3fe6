import type { Finding, Result } from '../../model/report.ts';
import type { Verdict } from '../../model/verdict.ts';

export interface Verification {
  problem: string;
  findings: Finding[];
  solutions: { expected: Verdict[]; result: Result }[];
}

/** The complaints of a check, or else its good news. */
export function conclude(
  check: Finding['check'],
  level: Finding['level'],
  complaints: string[],
  otherwise: string,
): Finding[] {
  return complaints.length > 0
    ? complaints.map((message) => ({ level, check, message }))
    : [{ level: 'ok', check, message: otherwise }];
}
