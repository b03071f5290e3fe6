/** A problem's own solutions, and what is expected of each. */
import type { Verdict } from './verdict.ts';

/** Every verdict that a solution can get once it runs. */
export const RUN_VERDICTS: Verdict[] = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE'];
export const RUN_FAILURES: Verdict[] = RUN_VERDICTS.filter((verdict) => verdict !== 'AC');

/** The least and the most. */
export type ScoreRange = [number, number];

/** What must hold of some cases, even of those that judging would skip. */
export interface CaseRule {
  /** Groups, and cases as `group/name`. Without it, all cases. */
  in?: string[];
  /** Each case gets one of these. */
  permitted?: Verdict[];
  /** Some case gets one of these. */
  required?: Verdict[];
  /** The checker says this of some case. */
  message?: string;
  /** What the groups score together. */
  score?: ScoreRange;
}

export interface JurySolution {
  path: string;
  /** The verdicts that it may get. */
  expected: Verdict[];
  /** By group, the verdicts that it may get there. */
  groups?: Record<string, Verdict[]>;
  /** The least and the most that it may score. */
  score?: ScoreRange;
  /** It must earn something, but not full marks. */
  partial?: boolean;
  rules?: CaseRule[];
  /** The file that starts it, where it is a folder. */
  entry?: string;
  /** The language that it is run in, where its extension would give another. */
  language?: string;
  /** Whether its times bear on the time limit, where its verdicts would say otherwise, or the groups and cases on which they do. */
  timed?: boolean | string[];
  /** Whether it gives the answers where the reference does not compile. */
  standsIn?: boolean;
}

/** Whether an automatic time limit must leave room for it. */
export function setsTimeLimit({ expected, timed }: JurySolution): boolean {
  return Boolean(timed ?? expected.every((verdict) => verdict === 'AC'));
}

export function isUnder(rule: CaseRule, { group, name }: { group: string; name: string }): boolean {
  return !rule.in || rule.in.includes(group) || rule.in.includes(`${group}/${name}`);
}
