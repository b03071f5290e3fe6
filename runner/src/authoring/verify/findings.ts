import type { Result } from '../../model/report.ts';
import type { Verdict } from '../../model/verdict.ts';

export interface Finding {
  /** `error`: the problem is unsound. `fault`: a program of its own, or the judge, broke down. */
  level: 'ok' | 'warning' | 'error' | 'fault';
  check: 'inputs' | 'bounds' | 'generators' | 'duplicates' | 'answers' | 'solutions' | 'time' | 'checker';
  message: string;
}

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
