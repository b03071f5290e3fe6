/** What goes into marks: a teacher's rules, and the work that was handed in. Times are milliseconds since 1970. */
import type { OpenCause, WorkName } from '../model/marks.ts';

export interface LateRule {
  due?: number;
  /** Work within this long after the deadline is on time. */
  grace?: number;
  /** The percentage of its mark that late work loses, and that it loses for each day begun. */
  penalty?: number;
  perDay?: number;
  /** Work gets 0 if it is more than this long after its author's deadline, or after this time. */
  until?: { after: number } | { at: number };
  /** The zone whose calendar counts the days. */
  zone: string;
}

export interface Override {
  author: string;
  column: string;
  /** In place of the mark. */
  score?: number;
  /** Added to the mark. */
  adjust?: number;
  comment?: string;
}

/** What a person gave in a manual column. */
export interface ManualMark {
  author: string;
  column: string;
  score?: number;
  comment?: string;
}

/** All but `teams` name single authors. */
export interface MarkRules {
  problems: { id: string; title: string; maxScore: number; worth?: number }[];
  manual?: { id: string; worth: number }[];
  late?: LateRule;
  extensions?: Map<string, number>;
  /** Percentages that stand in place of every other late rule. */
  penalties?: Map<string, number>;
  /** Times that stand in place of when an author's work is said to have come. */
  handedIn?: Map<string, number>;
  /** Work whose author is a team's name counts as its members' work does. */
  teams?: Map<string, string[]>;
  /** Those for one author and column apply in their order. */
  overrides?: Override[];
}

export interface HandIn {
  time?: number;
  /** What the platform says, if it does. It counts only where the deadline or the time is not known. */
  late?: boolean;
}

/** One attempt at a problem. An author may have any number. */
export interface Work extends WorkName, HandIn {
  problem: string;
  /** Not rounded, and out of the problem's `maxScore`; or why there is none. */
  score: number | Extract<OpenCause, 'fault' | 'unmatched' | 'waiting'>;
  /** Of two with equal marks, one that was accepted counts. */
  accepted?: boolean;
}
