import type { Asked, Expected, Given } from './case.ts';
import type { JurySolution } from './jury.ts';
import type { Limits } from './limits.ts';
import type { Signature } from './signature.ts';
import type { SourceRule } from './source-rules.ts';
import type { Step } from './steps.ts';
import type { TimeRule } from './time-limit.ts';

export interface Tolerance {
  absolute: number;
  relative: number;
}

export type ProtocolName = 'testlib' | 'kattis';

export interface Comparison {
  type: 'lines' | 'tokens' | 'exact' | 'contains' | 'regex' | 'numbers';
  ignoreCase: boolean;
  /** Only with `tokens` and `numbers`. A number may be off by either. */
  tolerance?: Tolerance;
  /** Only with `tokens`. The white space around them must be the answer's. */
  exactSpacing?: boolean;
  /** The tolerance does not apply where the answer has an integer. */
  exactIntegers?: boolean;
  /** Lines or a returned list's items may come in any order; with `deep`, so may what is in each. */
  anyOrder?: true | 'deep';
}

/** The comparisons under which a right output need not look like the answer, line by line. */
export type LooseName = 'contains' | 'regex' | 'numbers' | 'anyOrder';

export function looseNameOf({ type, anyOrder }: Comparison): LooseName | undefined {
  if (type === 'contains' || type === 'regex' || type === 'numbers') return type;
  return anyOrder && 'anyOrder';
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

/** An unbounded score is no share of anything: only steps can make points of it. */
export type FullScore = number | 'unbounded';

/** How a group's or a case's outputs are checked, where that differs from the problem's way. */
export interface Checking {
  checker?: Comparison;
  /** In place of those of the interactor or, without one, the checker program. */
  arguments?: string[];
  /** What that program's score is out of. */
  fullScore?: FullScore;
}

/** Whole numbers from the first to the second, of which one is drawn for each case. */
export interface Range {
  $range: [number, number];
}

export type Parameter = null | boolean | number | string | Range | Parameter[] | { [name: string]: Parameter };

/** Text that the author gave. In a function problem it is JSON. */
export type TextOrFile = { text: string } | { file: string };

export type Recipe = { generate: Record<string, Parameter> } | { command: (string | Range)[]; writes?: string };

/** Seeds fit a signed 32-bit integer, so that a generator in any language can read one. */
export const MAX_SEED = 2 ** 31 - 1;

export interface CaseSpec {
  name: string;
  /** Its line in cases.yaml. */
  line: number;
  input: TextOrFile | (Recipe & { seed: number });
  answer?: TextOrFile;
  /** Where it differs from the problem's. */
  kind?: string;
  /** What a run is given besides its input, and what is expected of it besides its output. */
  given?: Omit<Given<TextOrFile>, 'input'>;
  expected?: Omit<Expected<TextOrFile>, 'output'>;
  asked?: Asked;
  checker?: Comparison;
  /** In place of its group's. */
  fullScore?: number;
  /** In place of its group's. */
  validators?: InputValidator[];
  /** Its share in a group that is scored by `each`. The default is 1. */
  weight?: number;
  /** What the setter wants said when a solution fails this case. */
  hint?: string;
  /** The file or folder of tests that it stands for. */
  suite?: string;
}

export interface Group<Case = CaseSpec> {
  name: string;
  points: number;
  scoring: 'each' | 'all' | Step;
  /** Earlier groups that must be passed whole. */
  needs: string[];
  public: boolean;
  /** False for a public group whose cases are seen only in the feedback on a submission. */
  sample?: boolean;
  limits: Limits;
  checking?: Checking;
  validators?: InputValidator[];
  /** Whether its cases run a build that checks memory. */
  sanitize?: boolean;
  cases: Case[];
}

/** A problem's kind, and the settings that only that kind reads. */
export interface KindRules<Interactor = unknown> {
  kind?: string;
  interactor?: Interactor;
  signature?: Signature;
  /** How many times a solution may be run on one case. */
  passes?: number;
  /** The files that stand for a program's standard input and output. */
  inputFile?: string;
  outputFile?: string;
}

/** How solutions are built, run and compared. */
export interface Rules extends KindRules<Tool> {
  limits: Limits;
  /** For the generator, validator, checker and interactor. */
  toolLimits: Limits;
  timeRule: TimeRule;
  allowances: boolean;
  checker: Comparison | Tool;
  /** Set where the problem's own Python runs under PyPy. */
  isForPyPy?: boolean;
  /** Whether every run has a working folder to write in. */
  scratch?: boolean;
  /** Whether a solution may start processes. */
  processes?: boolean;
  /** What students are told beyond the verdicts of hidden cases. It changes no mark. */
  feedback?: { hints?: boolean; counterexample?: boolean };
  /** The only languages that are allowed, by id, each with the flags that it adds. */
  languages?: Record<string, { flags: string[] }>;
  /** By language, the provided file that starts the program. */
  main?: Record<string, string>;
  /** What is forbidden or required in a solution's source. */
  sourceRules?: SourceRule[];
  /** Where cases call into a solution: the name of the reference's file, by which they know it. */
  module?: string;
  ownFunctions?: OwnFunctions;
}

/** The functions that the reference defines, where the teacher's code calls into a solution. */
export interface OwnFunctions {
  language: string;
  names: string[];
  /** Those of them that it also uses itself. */
  helpers: string[];
}

/** What a problem wants of a solution, which tells it from its author's other files. */
export interface Wanted {
  /** The function that it must define, where it is not a whole program. */
  defines?: string;
  /** The only languages that are allowed. */
  languages?: string[];
  /** The languages in which something of the problem's starts the program, so that a solution is all its author's files. */
  libraryIn?: string[];
  /** The names of the provided files. An author's copy of one is no solution. */
  provided?: string[];
  /** The names of the reference's files, where cases call into a solution. An author's file of such a name is one. */
  named?: string[];
}

/** What is known of a problem without reading its cases. */
export interface ProblemName {
  id: string;
  title: string;
  aliases: string[];
  wanted?: Wanted;
  /** The paths of its files are relative to this. */
  dir: string;
}

export interface Problem extends ProblemName, Rules {
  groups: Group[];
  /** The program that steps may call. */
  grader?: Tool;
  /** Another judge's way to a verdict, which its jury's expectations go by. */
  verdict?: Step;
  /** Files with an interactive problem's sample dialogues, which stand for its samples' own data. */
  interactions?: string[];
  /** With `module`, the paths that the files of a solution should have. */
  layout?: string[];
  /** Set where files are laid over every solution: those of this folder, or of `include`. */
  providedDir?: string;
  /** By language or as `default`, folders that are laid over a solution and that students do not see. */
  include?: Record<string, string | string[]>;
  /** What `{{name}}` stands for in its own programs, included files and statements. */
  constants?: Record<string, string>;
  /** False where its own solutions are read as they are. */
  constantsInSolutions?: boolean;
  /** Set where no group was given points, and suites have yet to show how many cases each has. */
  sharesPoints?: boolean;
  /** The name of the one case to keep, where it cannot be found until the cases are made. */
  onlyCase?: string;
  generator?: string;
  validator?: string;
  reference?: string;
  /** Everything in solutions/, with the verdicts that it may get. */
  solutions: JurySolution[];
  /** The zip file of which `dir` is a copy, unpacked in the cache. */
  zip?: string;
  /** What was assumed or left out in reading another judge's format. */
  notes?: string[];
}

export function isRange(value: unknown): value is Range {
  return typeof value === 'object' && value !== null && '$range' in value;
}

export function isTextOrFile(part: object): part is TextOrFile {
  const [key, ...others] = Object.keys(part);
  return (key === 'text' || key === 'file') && others.length === 0 && typeof Object.values(part)[0] === 'string';
}

export function isTool(checker: Comparison | Tool): checker is Tool {
  return 'program' in checker;
}

export function countCases(groups: Group<unknown>[]): number {
  return groups.reduce((sum, group) => sum + group.cases.length, 0);
}
