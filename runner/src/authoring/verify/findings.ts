import type { Finding, Result } from '../../model/report.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { MissedMutant, MutantCounts } from '../weak/mutants.ts';

export interface Verification {
  problem: string;
  findings: Finding[];
  solutions: { name: string; expected: Verdict[]; result: Result }[];
  /** Where mutants were tried. `breaks` is left out of a public report. */
  mutants?: MutantCounts & { breaks?: MissedMutant[] };
}

/** The shortest end of a solution's path that no other solution's has. */
export function nameAmong(path: string, paths: string[]): string {
  const ends = path.split('/').map((_, at, parts) => parts.slice(-1 - at).join('/'));
  return ends.find((end) => !paths.some((other) => other !== path && `/${other}`.endsWith(`/${end}`))) ?? path;
}

/** One finding for each complaint, or an `ok` finding with the message `otherwise` if there is none. */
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
