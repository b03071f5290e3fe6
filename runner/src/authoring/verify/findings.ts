/** The library exports these types, and its users need not have Node's. So this file imports from model/ alone. */
import type { JurySolution, ScoreRange } from '../../model/jury.ts';
import type { Counterexample, Finding, Result } from '../../model/report.ts';
import type { Verdict } from '../../model/verdict.ts';

/** One way in which a solution is not as expected. */
export interface Surprise {
  about: 'verdict' | 'group' | 'score' | 'cases';
  /** The group in which it shows. */
  group?: string;
  /** It names cases, but quotes none. */
  message: string;
}

export interface VerifiedSolution extends Pick<JurySolution, 'expected' | 'rules'> {
  name: string;
  expectedScore?: ScoreRange | 'partial';
  /** A group that `needs` skipped has the verdict of its own cases, if they were run to check an expectation. */
  groups: { name: string; verdict: Verdict; skipped: boolean; expected?: Verdict[] }[];
  surprises: Surprise[];
  result: Result;
}

/** A break that every case lets through, with the input that shows it. */
export interface MissedMutant extends Counterexample {
  /** The broken file. `file` is one that a run wrote. */
  source: string;
  line: number;
  change: string;
  savedAs?: string;
}

export interface MutantCounts {
  possible: number;
  tried: number;
  caught: number;
  /** Stopped on a case, for taking far longer than the reference. */
  slow: number;
  uncompiled: number;
  /** No input told them from the reference. Most such mutants are right. */
  undecided: number;
  missed: number;
  /** How many generated inputs each surviving mutant was tried on. */
  inputs: number;
}

export interface Verification {
  problem: string;
  findings: Finding[];
  solutions: VerifiedSolution[];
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
