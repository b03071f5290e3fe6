/**
 * What a test framework must supply. Its driver is the program that is launched, and all drivers speak one protocol.
 *
 * Standard input holds a random token on its first line, and then the ids of the tests to run, one a line. No ids means
 * all tests. A driver reads it whole before any of the solution's code runs, and then closes it if it can.
 *
 * On descriptor 3 it writes one line for each `SuiteEvent`: the token, a space and the event as JSON. Each line is
 * flushed at once. Lines without the token are ignored. An id that names no test is passed over in silence.
 *
 * The cases are the tests that end in the reference's run, in that order. One process runs them all. If it dies or is
 * stopped in a test, that test is blamed if it was the process's first, and otherwise a new process starts from it. If it
 * ends before any test starts, all that it was asked for fail alike.
 */
import type { Artifact, Build, Command, Language, Probe, Run, Toolchain } from '../../languages/language.ts';
import type { Sources } from '../../model/submission.ts';

export interface TestEnd {
  event: 'end';
  id: string;
  /** The case's name. Tests with the same name are told apart by their ids. */
  name: string;
  /** `failed` is a failed assertion, and so `WA`. `error` is any other exception, and so `RE`. */
  status: 'passed' | 'failed' | 'error' | 'skipped';
  /** The assertion's message, or the exception. It is shown only where the case is. */
  message?: string;
  /** The solution's own frames, with none of the suite's source. */
  trace?: string;
  /** What was printed during this test alone. */
  printed?: string;
  /** As in `start`. */
  cpuMs?: number;
  weight?: number;
  /** One of Gradescope's words: visible, hidden, after_due_date or after_published. */
  visibility?: string;
  /** From 0 to 1, for a test that gives partial credit. */
  score?: number;
}

export type SuiteEvent =
  /** The suite or the solution could not be loaded. Every test that does not run gets this message, so it quotes no test. */
  | { event: 'load-error'; message: string; trace?: string }
  /** Sent before the test's fixtures are set up. An id is one line, and the same in every run. `cpuMs` is the process's so far. */
  | { event: 'start'; id: string; cpuMs?: number }
  | TestEnd
  /** The driver should then exit at once, whatever threads are left. */
  | { event: 'done' };

/** Paths lead from the build's folder, where the teacher's files lie as they do in the problem's. */
export interface Suite {
  /** The file whose tests are run, such as `tests/test_stack.py`. */
  file: string;
  /** That file and all that came along with it. They are among the build's `provided`. */
  files: string[];
  /** The name of the reference's file or folder, such as `stack.py`. */
  module: string;
  /** The reference's files, by their paths from its folder. A lone file has just its name. */
  layout: string[];
}

/** Each method stands in for the language's own, which it is given and may call. */
export interface Driver {
  /** Adds the framework's paths to the language's toolchain, or throws if it is missing. `doctor` shows the `version`. */
  locate(probe: Probe, language: Language): Promise<Toolchain>;
  /** Renames or leaves out the author's files, before the suite's are laid over them. */
  arrange?(sources: Sources, suite: Suite): Sources;
  /** A compile error costs every test of this suite, and its message is shown to the author, so it must quote no test. */
  build(build: Build, suite: Suite, language: Language): Promise<Artifact>;
  /** Every run starts in a working folder of its own, in which it may write. */
  launch(run: Run, language: Language): Command;
  /** What else differs from the language. */
  traits?: Partial<Pick<Language, 'socketPairs' | 'executes' | 'buildLimits' | 'outOfMemory'>>;
}

export interface Framework {
  id: string;
  name: string;
  /** The ids of the languages whose solutions it can test. `doctor` tries the first. */
  languages: string[];
  /** How to get it: the end of a sentence that starts "To install it:". */
  install: string;
  /** The CPU time and memory that a process gets for the framework itself, on top of one test's limits. */
  overhead: { timeMs: number; memoryMb: number };
  recognises(file: string, text: string): boolean;
  /** Finds the part of a suite that each test runs, where the library's function could stand in for the solution's. */
  codeOf?(suite: Suite, textOf: (file: string) => string): (test: string) => string;
  /** Imports the driver, which is loaded only when it is used. */
  load(): Promise<Driver>;
}
