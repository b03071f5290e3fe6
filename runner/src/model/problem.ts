import type { Limits } from './limits.ts';
import type { Signature } from './signature.ts';
import type { Verdict } from './verdict.ts';

export interface Tolerance {
  absolute: number;
  relative: number;
}

export type ProtocolName = 'testlib' | 'kattis';

export interface Comparison {
  type: 'lines' | 'tokens' | 'exact';
  ignoreCase: boolean;
  /** Only with `tokens`. A number may be off by either. */
  tolerance?: Tolerance;
  /** Only with `tokens`. The white space around them must be the answer's. */
  exactSpacing?: boolean;
}

/** A checker or interactor of the problem's own: a module, or with a protocol a program in any language. */
export interface Tool {
  program: string;
  protocol?: ProtocolName;
  arguments?: string[];
}

/** A program that reads an input, and tells by its exit code whether that is valid. */
export interface InputValidator extends Tool {
  protocol: ProtocolName;
}

/** How a group's outputs are checked, where that differs from the problem's way. */
export interface GroupChecking {
  checker?: Comparison;
  /** In place of those of the interactor or, without one, the checker program. */
  arguments?: string[];
  /** What that program's score is out of. */
  fullScore?: number;
}

/** Whole numbers from the first to the second, of which one is drawn for each case. */
export interface Range {
  $range: [number, number];
}

export type Parameter = null | boolean | number | string | Range | Parameter[] | { [name: string]: Parameter };

/** Text that the author gave. In a function problem it is JSON. */
export type TextOrFile = { text: string } | { file: string };

export type Recipe = { generate: Record<string, Parameter> } | { command: (string | Range)[] };

/** Seeds fit a signed 32-bit integer, so that a generator in any language can read one. */
export const MAX_SEED = 2 ** 31 - 1;

export interface CaseSpec {
  name: string;
  /** Its line in cases.yaml. */
  line: number;
  input: TextOrFile | (Recipe & { seed: number });
  answer?: TextOrFile;
  /** What the setter wants said when a solution fails this case. */
  hint?: string;
}

export interface Group<Case = CaseSpec> {
  name: string;
  points: number;
  scoring: 'each' | 'all';
  /** Earlier groups that must be passed whole. */
  needs: string[];
  public: boolean;
  /** False for a public group whose cases are seen only in the feedback on a submission. */
  sample?: boolean;
  limits: Limits;
  checking?: GroupChecking;
  validators?: InputValidator[];
  cases: Case[];
}

/** How solutions are run and compared. */
export interface Rules {
  limits: Limits;
  /** For the generator, validator, checker and interactor. */
  toolLimits: Limits;
  allowances: boolean;
  checker: Comparison | Tool;
  interactor?: Tool;
  signature?: Signature;
}

/** What is known of a problem without reading its cases. */
export interface ProblemName {
  id: string;
  title: string;
  aliases: string[];
  /** What a solution must define, where it is not a whole program. */
  defines?: string;
  /** The paths of its files are relative to this. */
  dir: string;
}

export interface Problem extends ProblemName, Rules {
  groups: Group[];
  /** Files with an interactive problem's sample dialogues, which stand for its samples' own data. */
  interactions?: string[];
  generator?: string;
  validator?: string;
  reference?: string;
  /** Everything in solutions/, with the verdicts that it may get. */
  solutions: { path: string; expected: Verdict[] }[];
  /** The zip file of which `dir` is a copy, unpacked in the cache. */
  zip?: string;
  /** What was assumed or left out in reading another judge's format. */
  notes?: string[];
}

export function isRange(value: unknown): value is Range {
  return typeof value === 'object' && value !== null && '$range' in value;
}

export function isTool(checker: Comparison | Tool): checker is Tool {
  return 'program' in checker;
}

export function countCases(groups: Group<unknown>[]): number {
  return groups.reduce((sum, group) => sum + group.cases.length, 0);
}
