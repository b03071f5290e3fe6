import type { ClassMarks, MarkChange } from './marks.ts';
import type { LooseName } from './problem.ts';
import type { Verdict } from './verdict.ts';

/** A fault in an output or an answer, with the text around it. Long lines are cut, with an ellipsis. */
export interface Place {
  line: number;
  above: string[];
  /** The line, in three parts. The fault is a token or a run of blanks, and is empty where the line has ended. */
  before: string;
  fault: string;
  after: string;
  below: string[];
  /** Whether the whole text has ended at the fault. */
  ended: boolean;
  /** Whether the text goes on after `below`. */
  continues: boolean;
}

/** Where an output first departs from the answer, with that line of each. */
export interface Difference {
  line: number;
  expected: string;
  actual: string;
  /** The two may be on different lines. Results of the first release lack them. */
  places?: { expected: Place; actual: Place };
}

/** How little is wrong with an output. A `detail` may quote it. */
export interface NearMiss {
  kind:
    | 'negative-zero'
    | 'few-decimals'
    | 'line-ends'
    | 'layout'
    | 'letter-case'
    | 'unicode-form'
    | 'number-form'
    | 'other-numbers'
    | 'too-early'
    | 'inside-word';
  detail?: string;
}

/** What hints need to know of a failed run, beyond its excerpts. */
export interface Clues {
  nearMiss?: NearMiss;
  exitCode?: number;
  signal?: string;
  refusedProcess?: boolean;
}

/** One run of one solution on one case. It stands alone, so a stored one reports like a fresh one. */
export interface Outcome {
  verdict: Verdict;
  /** From 0 to 1; null for `JE`. */
  score: number | null;
  /** The score as a checker program gave it. */
  rawScore?: number;
  /** CPU time and memory are null where they cannot be measured, or are hidden. */
  cpuMs: number | null;
  wallMs: number;
  memoryKb: number | null;
  /** Why each earlier run of this case was set aside. */
  repeats?: ('near-limit' | 'starved' | 'killed')[];
  message?: string;
  /** A well-known cause of this kind of failure, and then the case's own hint. */
  hint?: string;
  /** The same with nothing of the case's data or of the run, for `feedback.hints`. */
  hiddenHint?: string;
  /** They are stored with an outcome. A report has the hint in their place. */
  clues?: Clues;
  difference?: Difference;
  /** How `expected` is to be read, where a right output need not look like it. */
  comparison?: LooseName;
  /** What was wrong, in a case that expects more than an output. `expected` and `actual` are then of that `file`. */
  channel?: 'output' | 'file' | 'exit';
  file?: string;
  /** The command line, in a case with arguments. */
  command?: string;
  /** The case's own code, where it is code. */
  code?: string;
  /** The start of each file that the run was given. */
  files?: Record<string, string>;
  input?: string;
  expected?: string;
  actual?: string;
  stderr?: string;
  /** The start of each file that a trial run on the server wrote. */
  written?: Record<string, string>;
  /** What a function printed while it ran. */
  stdout?: string;
}

export const VISIBILITIES = ['visible', 'hidden', 'after_due_date', 'after_published'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** What a suite says of who may see one of its tests. */
export interface Secrecy {
  /** It goes before the group's `public`. */
  visibility?: Visibility;
  /** What it is called while it is hidden, where its name holds its parameters. */
  hiddenName?: string;
}

export interface CaseResult extends Outcome, Secrecy {
  group: string;
  name: string;
  reused: boolean;
  /** Its share in its group, where that is not 1. */
  weight?: number;
}

export interface TimeAndMemory {
  timeMs: number;
  memoryKb: number;
}

export interface GroupResult {
  name: string;
  public: boolean;
  scoring: 'each' | 'all' | 'steps';
  score: number | null;
  maxScore: number;
  limits: TimeAndMemory;
  /** Whether the solution ran with memory checks. */
  sanitize?: boolean;
  /** Whether its cases are all a suite's tests. */
  suite?: boolean;
}

/** A fresh input that a solution fails on. It is no case of the problem, so the solution's author may see it. */
export interface Counterexample extends Outcome {
  input: string;
  expected: string;
  actual: string;
}

export interface Result {
  author: string | null;
  authorName: string | null;
  reference: boolean;
  problem: string;
  path: string;
  /** The file that started the program. Reports of the first release lack it. */
  entry?: string;
  language: string;
  verdict: Verdict;
  /** What the problem's `ruledVerdict` steps give, where that is another. */
  ruledVerdict?: Verdict;
  score: number | null;
  /** Before rounding, so that a total over several problems is rounded only once. */
  exactScore: number | null;
  maxScore: number;
  message: string;
  limits: TimeAndMemory;
  /** The problem's time limit before any allowance, where that comes from its right solutions' times. */
  autoTimeMs?: number;
  groups: GroupResult[];
  cases: CaseResult[];
  /** Set where the problem's `feedback.hints` lets the author see the hints of hidden cases. */
  showsHints?: boolean;
  counterexample?: Counterexample;
  /** Where a search gave no counterexample, a sentence for the author: that none was found, or where it gets too slow. */
  searchNote?: string;
}

export interface MissingProtection {
  name: string;
  why: string;
  remedy: string;
}

export interface SandboxStatus {
  contained: boolean;
  protections: string[];
  landlockVersion: number | null;
  missing: MissingProtection[];
}

/** Why work was not judged, which decides what the teacher can do about it. */
export type Doubt = 'entry' | 'problem' | 'author' | 'format' | 'unreadable';

export interface Unmatched {
  path: string;
  reason: string;
  /** `source`: work that may deserve a mark was not judged. `stray`: not a solution. `superseded`: an earlier attempt. */
  kind: 'source' | 'stray' | 'superseded';
  /** Only with `source`. */
  doubt?: Doubt;
  /** Whose it is and what it is for, as far as that is known. */
  author?: string;
  problem?: string;
  /** For the teacher: a line for `matches` in grading.yaml, with its choices between bars. */
  settle?: string;
  /** It only holds its author's marks open. Another entry names the work and everyone whose it may be. */
  waiting?: boolean;
}

export interface Author {
  /** Unique in a class. */
  id: string;
  name: string;
}

/** A mark that the teacher's rules put in place of the judged score. */
export interface Adjustment {
  author: string;
  problem: string;
  kind: 'late' | 'override';
  /** Not rounded. */
  mark: number;
  comment: string;
}

/** What verifying a problem found. */
export interface Finding {
  /** `error`: the problem is unsound. `fault`: a program of its own, or the judge, broke down. */
  level: 'ok' | 'warning' | 'error' | 'fault';
  check: 'inputs' | 'bounds' | 'generators' | 'duplicates' | 'answers' | 'solutions' | 'time' | 'checker' | 'mutants';
  message: string;
}

/** An input on which an accepted solution fails after all. It is for the teacher, and changes no mark. */
export interface Challenge extends Counterexample {
  author: string;
  problem: string;
}

export interface Report {
  format: 1;
  sandbox: SandboxStatus;
  problems: { id: string; title: string; maxScore: number }[];
  authors: Author[];
  results: Result[];
  /** Where a class was graded. */
  marks?: ClassMarks;
  /** Where the same assignment was graded before. */
  changes?: MarkChange[];
  /** The marks that a rule or a comment touched; at most one for an author and a problem. */
  adjustments: Adjustment[];
  challenges?: Challenge[];
  /** With `challenges`: what was tried, what could not be, and which cases were added. */
  challengeNotes?: string[];
  missing: { author: string; problem: string }[];
  unmatched: Unmatched[];
  /** From the problems that `run --changed` verified. */
  checks: (Finding & { problem: string; path: string })[];
  /** System litter, build output, and work on problems that do not count. */
  ignored: { path: string; reason: string }[];
}

export type MarkedReport = Report & { marks: ClassMarks };

/** The time that counts against the limit, if any is known. */
export function usedTimeMs({ cpuMs, wallMs }: Outcome): number | null {
  return cpuMs ?? (wallMs || null);
}

export function caseId({ group, name }: { group: string; name: string }): string {
  return `${group}/${name}`;
}
