/** A problem's own solutions, and what is expected of each. */
import type { Verdict } from './verdict.ts';

export interface JurySolution {
  path: string;
  /** The verdicts that it may get. */
  expected: Verdict[];
  /** By group, the verdicts that it may get there. */
  groups?: Record<string, Verdict[]>;
  /** The least and the most that it may score. */
  score?: [number, number];
  /** The language that it is run in, where its extension would give another. */
  language?: string;
  /** Whether its times bear on the time limit, where its verdicts would say otherwise. */
  timed?: boolean;
}

/** Whether an automatic time limit must leave room for it. */
export function setsTimeLimit({ expected, timed }: JurySolution): boolean {
  return timed ?? expected.every((verdict) => verdict === 'AC');
}
