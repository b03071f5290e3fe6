/** What makes one kind of problem differ from another. Nothing outside a kind's folder asks which kind it has. */

import type { CheckResult } from '../checkers/checker.ts';
import type { Harness, Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import type { Asked, Case, Expected, Given } from '../model/case.ts';
import type { Limits } from '../model/limits.ts';
import type { BuildRules, Content, PreparedCase, PreparedRules, PreparedTool } from '../model/prepared.ts';
import type { CaseSpec, Comparison, KindRules, Problem, Rules, TextOrFile, Tool, Wanted } from '../model/problem.ts';
import type { Sources } from '../model/submission.ts';
import type { Additions } from '../programs/build.ts';
import type { Failure } from '../programs/failure.ts';
import type { Program } from '../programs/program.ts';
import type { Services } from '../programs/services.ts';
import type { Facts, Runner } from '../sandbox/launch.ts';
import type { Cache } from '../storage/cache.ts';
import type { Data } from '../storage/data.ts';

export type Path = (string | number)[];

/** A mapping in one of a problem's files, which its schema has accepted. Paths lead from that mapping. */
export interface YamlReader {
  value(path: Path): unknown;
  /** Text exactly as it was typed, with a final newline; or `{ file: PATH }`. */
  textOrFile(path: Path): TextOrFile;
  /** The file that the value names, if it is `{ file: PATH }`. */
  namedFile(path: Path): TextOrFile | undefined;
  /** Refuses texts under the path that YAML would silently cut. */
  checkTyped(path: Path): void;
  /** The path of a file or folder of the problem. */
  place(path: Path): string;
  tool(key: string): Tool;
  complain(path: Path, cause: string): undefined;
}

/** What a case's entry is read by. */
export interface CaseRules extends KindRules, Pick<Rules, 'languages' | 'module'> {
  /** Every language, allowed or not. */
  known: Language[];
}

/** One run of a solution on a case. */
export interface Run {
  facts: Facts;
  failure?: Failure;
  /** Standard output, or what stands in its place. */
  output?: Data;
  /** What the solution printed, where that is not its output. */
  printed?: Data;
  /** The start of the first few files that it wrote. */
  written?(): Record<string, string> | undefined;
  /** Compares what came out with what the case expects. It is not called after a failure. */
  check(): CheckResult | Promise<CheckResult>;
  /** What came out, as a case would expect it. It outlasts the run, and is the caller's to discard. */
  answer?(asked: Asked): Expected<Data>;
  /** Removes the run's files. */
  release?(): void;
}

/** A kind, opened for one problem. It is called inside a job slot, with that slot's runner. */
export interface CaseRunner {
  run(runner: Runner, program: Program, item: Case<Data>, limits: Limits): Promise<Run>;
  /** Called first, and outside any slot: the case's part of a run that serves many. Without one, it is run alone. */
  shared?(program: Program, item: Case<Data>, limits: Limits): Promise<Run | undefined>;
  /** Checks an output that no run made, so that `verify` can try the checker. */
  checkOutput?(runner: Runner, item: Case<Data>, output: Data): CheckResult | Promise<CheckResult>;
}

/** What a build may know of a case, whether or not it has been prepared yet. */
export interface BuildCase {
  given?: object;
}

export interface PlanRequest {
  services: Services;
  rules: BuildRules;
  language: Language;
  /** The author's files, without their copies of provided ones. */
  sources: Sources;
  additions: Additions;
  /** All the problem's cases that will ask this plan for a build. */
  cases: BuildCase[];
}

export interface Builds {
  /** Known without building, so that what the solution did earlier can be found in the cache. */
  key: string;
  /** The program that runs this case. Without a case, the one that a whole and right solution needs. */
  build(item?: BuildCase): Promise<Program>;
  /** The teacher's code that the case runs with the solution's names in scope. */
  codeOf?(item: BuildCase): string;
}

/** One entry of cases.yaml that stands for many cases. */
export interface ExpandRequest {
  services: Services;
  rules: PreparedRules;
  entry: PreparedCase;
  limits: Limits;
  reference(cases: BuildCase[]): Promise<Builds & { shown: string }>;
  /** Gives what `make` gave the last time that the key was the same. */
  remember<T>(key: string, make: () => Promise<T>): Promise<T>;
}

export interface Expansion {
  /** Each has a second name, for where another case of the group has its first. */
  cases: (PreparedCase & { fullName: string })[];
  /** By suite, the ids of its tests that may be cases, in order. */
  listed: Record<string, string[]>;
  notes: string[];
}

/** What is needed to give students cases that cannot be written out one by one. */
export interface ShareRequest {
  cache: Cache;
  rules: PreparedRules;
  /** Those of the kind that students may see. */
  cases: PreparedCase[];
  isSecret(bytes: Buffer): boolean;
  /** Whether students get a file with these bytes anyway. */
  isGiven(bytes: Buffer): boolean;
}

export interface Sharing {
  /** By their paths in the students' copy of the problem. */
  files: Record<string, Content>;
  notes: string[];
  /** The entries of cases.yaml for neighbouring cases, without any that must be withheld. */
  entriesOf(cases: PreparedCase[]): object[];
}

/** Its methods throw a `ValueError` for data that does not fit. */
export interface Kind {
  id: string;
  /** As a sentence names its problems. */
  name: string;
  /** The keys of problem.yaml that make it the problem's kind. */
  settings?: string[];
  /** Another kind whose settings it may have too. */
  buildsOn?: Kind;
  /** The key of a case that makes it that case's kind, whatever the problem's is. */
  caseKey?: string;
  /** Whether its cases call into a solution, which therefore need not be a program. */
  isLibrary?: boolean;
  /** The keys that its cases may have, beyond those that any case may. */
  caseKeys: string[];
  /** Those of them with which a case needs no input. */
  inputKeys?: string[];
  /** Whether a case has answers to be compared with. Otherwise the solution talks with a program that decides. */
  hasAnswers: boolean;
  /** Whether its inputs and answers are JSON, and not text. */
  isJson?: boolean;

  /** What it gives under the name of one of `settings` reaches the kind's runs as it is. */
  readRules?(settings: YamlReader): Partial<KindRules<Tool>>;
  /** Why a comparison cannot apply to its answers, if it cannot. */
  faultOfComparison?(comparison: Comparison, rules: KindRules): string | undefined;
  /** The problem's own program that decides in place of a checker. */
  deciderOf?(rules: Rules): Tool | undefined;
  /** Whatever else its runs need, in a form that can be sent to a worker. */
  prepareRules?(
    rules: KindRules<Tool>,
    prepare: (tool: Tool) => Promise<PreparedTool>,
  ): Promise<Partial<PreparedRules>>;
  /** Reads what one entry of cases.yaml gives and expects. */
  readCase(entry: YamlReader, rules: CaseRules): Partial<CaseSpec>;

  /** For a kind whose entries each stand for cases that only the reference can list. */
  expand?(request: ExpandRequest): Promise<Expansion>;
  /** For such a kind: how students get its cases without the reference. */
  share?(request: ShareRequest): Promise<Sharing>;

  /** What a run is given for an input that was typed, saved or printed by a generator. */
  parseInput?(bytes: Buffer, rules: KindRules): Given<Buffer>;
  parseAnswer?(bytes: Buffer, rules: KindRules): Buffer;
  /** What a run is given for the value that generate.ts returned. */
  parseGenerated(value: unknown, rules: KindRules): Given<Buffer>;

  /** What tells its solutions from other files. */
  wanted?(rules: KindRules): Wanted;
  /** What it adds to a solution's build. Undefined for a language that it cannot judge. */
  harness(rules: KindRules, language: Language): Harness | undefined;
  /** The only languages that these cases can run in, where their code or their tests limit that. */
  languagesOf?(cases: CaseSpec[], problem: Problem, languages: Languages): Promise<Language[]>;
  /** For a kind whose builds depend on its cases. A compile error then costs only the cases that get it. */
  plan?(request: PlanRequest): Promise<Builds>;
  /** The file that a student starts from, where a solution is not just any program. */
  starter?(rules: KindRules, language: Language): string | undefined;
  /** Loaded only when a case of this kind is run. */
  open(services: Services, rules: PreparedRules): Promise<CaseRunner>;
}
