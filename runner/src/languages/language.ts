import type { Allowance } from '../model/limits.ts';
import type { Signature } from '../model/signature.ts';
import type { CodeCase, CodeSupport } from './code.ts';
import type { Conventions } from './conventions.ts';

/** A language's tools as found on this machine. It is cached as JSON until one of the `watch` paths changes. */
export interface Toolchain {
  version: string;
  /** Real paths and other facts that the language's own code needs later. */
  facts: Record<string, string>;
  /** What its programs may read and execute, beyond the system's libraries. */
  runPaths: string[];
  /** What its builds may read and execute, beyond `runPaths` and the system's programs and headers. */
  buildPaths: string[];
  /** Folders in which its runtime lists names to find a library. */
  listPaths?: string[];
  /** Further descriptors for a runtime that keeps its libraries open. */
  libraryDescriptors?: number;
  watch: string[];
}

/** Asks this machine about a toolchain. A failure is thrown, and reported with the way to install it. */
export interface Probe {
  /** The language's main program as found on the PATH or in umpire.yaml. It may be a link or a version manager's shim. */
  program: string;
  /** Standard output and error together. */
  run(argv: string[]): Promise<string>;
  /** Looks beside `program` first, then on the PATH. */
  find(name: string): string;
  realPath(path: string): string;
  /** The shared libraries that an executable loads. */
  libraries(path: string): Promise<string[]>;
}

export interface CommandOptions {
  env?: Record<string, string>;
}

export interface Attempt {
  ok: boolean;
  log: string;
}

/** A contained folder to run commands in. Names are relative to it. */
export interface BuildContext {
  toolchain: Toolchain;
  flags: string[];
  /** It moves once the build is done, so nothing that is built may depend on this path. */
  dir: string;
  /** Gives what the command printed. If the command fails, that is the compile error. */
  run(argv: string[], options?: CommandOptions): Promise<string>;
  /** The same, but a failure is returned, unless it was a broken limit. */
  attempt(argv: string[], options?: CommandOptions): Promise<Attempt>;
  read(name: string): Buffer;
  write(name: string, data: string | Buffer): void;
  /** Every ordinary file under a folder. */
  list(folder: string): string[];
  remove(name: string): void;
  /**
   * A folder that is made once for this toolchain and these flags, which builds can read and never write. `make` must
   * use nothing of a submission's. `inputs` is whatever else it depends on. The program can read the folder too if
   * `forRuns` is set.
   */
  shared(inputs: unknown, make: (context: BuildContext) => Promise<void>, forRuns?: boolean): Promise<string>;
}

/** What a kind of problem adds to a build. */
export interface Harness {
  /** Present when the solution is a function. The build then adds a driver: see docs/architecture.md. */
  signature?: Signature;
  /** Present when cases are code. It is empty for a language whose runs are handed their code. */
  codeCases?: CodeCase[];
  /** The name of the reference's file, by which that code may import the solution. */
  module?: string;
  /** The functions and classes that the reference defines, if it is in this language. */
  defined?: string[];
  /** Those of them that it also uses itself. */
  helpers?: string[];
  /** Whether bad accesses, undefined behaviour and leaks are to be found. */
  sanitize?: boolean;
  /** Whether its runs may start processes. */
  processes?: boolean;
}

/** A folder that holds one solution's files under their own names. What the build adds goes under `OUT`. */
export interface Build extends BuildContext, Harness {
  /** The files with this language's extensions, in natural order. */
  sources: string[];
  /** The files that are the teacher's. */
  provided: string[];
  /** The file to start from. */
  main: string;
  /** Of the entry points that the compiler found, the one in `main`, or else the only one. Otherwise the build fails. */
  chooseEntry<T = string>(candidates: T[], fileOf?: (candidate: T) => string): T;
}

/** No submitted file has a name that starts with a dot. */
export const OUT = '.umpire';
/** For files that a finished build does not keep. */
export const TEMPORARY: string = `${OUT}/tmp`;

/** What `launch` needs to know of a finished build, as JSON. */
export type Artifact = Record<string, string>;

export interface Run {
  toolchain: Toolchain;
  /** The build's folder, read-only. */
  dir: string;
  /** The folder that the program starts in, which need not be `dir`. */
  cwd: string;
  artifact: Artifact;
  memoryMb: number;
}

/** A case's arguments are added after `argv`, and must reach the program unchanged. */
export interface Command {
  argv: string[];
  env?: Record<string, string>;
}

export interface SanitizerFinding {
  /** One sentence, with the student's own line. */
  message: string;
  /** Standard error without the report. */
  printed: string;
  isOutOfMemory?: boolean;
}

export interface SanitizedRun extends Pick<Run, 'toolchain' | 'artifact'> {
  executable: string;
  /** Runs a program of the toolchain, contained as the solution was, and gives its output. */
  ask(argv: string[]): Promise<string>;
}

/** How a language checks a solution's use of memory. A finding ends the program with SIGABRT. */
export interface Sanitizer {
  /** What the checks cost. It applies whether or not the problem has allowances. */
  allowance: Allowance;
  install: string;
  build(build: Build, ordinary: (build: Build) => Promise<Artifact>): Promise<Artifact>;
  read(stderr: string, run: SanitizedRun): Promise<SanitizerFinding | undefined>;
}

export interface Language {
  id: string;
  name: string;
  /** For a language as a test framework runs it: the id of the language itself. */
  base?: string;
  /** In lower case, with the dot. The first is used for new files. */
  extensions: string[];
  /** Extensions of files that belong with a solution but are not one, such as headers. */
  companions?: string[];
  /** Extensions of another language's sources that its build compiles too. */
  links?: string[];
  conventions: Conventions;
  /** Names of the main program, best first. */
  programs: string[];
  /** Where versions lie side by side, off the PATH. The newest of these and of all on the PATH is then used. */
  otherVersions?(): string[];
  /** How to get it: the end of a sentence that starts "To install it:". */
  install: string;
  /** For the compiler, or for the runtime where nothing is compiled. */
  flags: string[];
  allowance: Allowance;
  /** Roughly how many seconds a build takes. Long ones are started first. */
  buildCost: number;
  buildLimits?: { timeMs?: number; memoryKb?: number; diskBytes?: number };
  /** For a language that umpire.yaml defines: that definition, so that a change to it outdates the cache. */
  definition?: unknown;
  /** Matches the standard error of a runtime that gave up for lack of memory. */
  outOfMemory?: RegExp;
  /** Whether its runtime needs `socketpair`. */
  socketPairs?: boolean;
  /** Whether its launcher may call `execve`. */
  executes?: boolean;
  /** Present where a build heeds `sanitize`. */
  sanitizer?: Sanitizer;
  /** Present if its build heeds `codeCases`. */
  code?: CodeSupport;
  /** Reads two whole numbers and prints their sum. */
  selfTest: string;
  locate(probe: Probe): Promise<Toolchain>;
  build(build: Build): Promise<Artifact>;
  launch(run: Run): Command;
  /** The file that a student starts from. A language without it cannot be called as a function. */
  starter?(signature: Signature): string;
}
