/**
 * The table of hints. The first rule that finds its evidence gives the hint. Each has programs that must get it, and near
 * misses that must not, in `runner/test/fixtures/hints.yaml`.
 */
import type { NearMiss } from '../model/report.ts';
import { newerVersion, oddSpace } from './compile-causes.ts';
import type { BuildEvidence, RunEvidence } from './evidence.ts';
import { missedLocalFile } from './local-file.ts';
import { printedPrompt } from './prompt.ts';
import { END_OF_INPUT, readsInFunction, secondReader } from './reading.ts';
import { startsProcess, threadError } from './tasks.ts';
import { visualHabits } from './visual-c.ts';
import { unflushedWriter } from './writing.ts';

type Found = string | boolean | undefined;

export interface RunRule {
  /** It may give a detail, such as a name. */
  find(evidence: RunEvidence): Found | Promise<Found>;
  /** The hint with nothing of a case or a run in it, which is all that a hidden case shows. */
  fixed: string;
  detailed?(detail: string): string;
}

/** The comparison found this, since only it sees the whole output. */
function nearMiss(kind: NearMiss['kind'], fixed: string, detailed?: RunRule['detailed']): RunRule {
  return { find: ({ clues: { nearMiss } }) => nearMiss?.kind === kind && (nearMiss.detail ?? true), fixed, detailed };
}

function crashWith(pattern: RegExp, fixed: string): RunRule {
  return { find: ({ outcome, stderr }) => outcome.verdict === 'RE' && pattern.test(stderr), fixed };
}

/** A rule whose fixed form is its hint with a general word in place of the detail. */
function about(general: string, find: RunRule['find'], detailed: (detail: string) => string): RunRule {
  return { find, fixed: detailed(general), detailed };
}

function quoting(noun: string, text: string | undefined): string | undefined {
  return text && `${noun} ${JSON.stringify(text)}`;
}

/** Python's traceback ends outside any function. */
const ON_IMPORT = /in <module>\n(?: {4}.*\n)*EOFError/;
const VOID_MAIN = /\bvoid\s+main\s*\(/;

function leftExitCode({ code, clues: { exitCode }, outcome, item }: RunEvidence): Found {
  const isBlamed = (outcome.verdict === 'RE' || outcome.channel === 'exit') && !item.given.code;
  if (code.family !== 'c' || !isBlamed || !exitCode || !code.has(VOID_MAIN)) return false;
  const isAskedFor = code
    .matches(/\b_?[eE]xit\s*\(\s*([^()]{0,40})/)
    .some(([, given]) => !/^(\d+|EXIT_SUCCESS)\s*$/.test(given) || Number(given) === exitCode);
  return (!isAskedFor || outcome.actual?.trim() === outcome.expected?.trim()) && `the exit code ${exitCode}`;
}

export const RUN_RULES: Record<string, RunRule> = {
  'negative-zero': nearMiss(
    'negative-zero',
    'it prints a negative zero, as a tiny negative number is rounded: print a zero without its minus sign',
    (zero) =>
      `it prints ${zero}, a negative zero, as a tiny negative number is rounded: print it without its minus sign`,
  ),
  'few-decimals': nearMiss(
    'few-decimals',
    'too few decimal places: the value is right as far as it goes, so print more digits',
  ),
  'line-ends': nearMiss('line-ends', 'only blanks at line ends, or the last newline, differ'),
  layout: nearMiss('layout', 'the right values in the wrong layout: check the spaces and line breaks'),
  'letter-case': nearMiss('letter-case', 'only upper and lower case differ'),
  'unicode-form': nearMiss(
    'unicode-form',
    'the same letters in another Unicode form: one side has them composed, and the other in parts',
  ),
  'number-form': nearMiss('number-form', 'the right numbers, written differently: check the decimal places'),
  'other-numbers': nearMiss(
    'other-numbers',
    'the right numbers are there, but so are others: every number counts, in a prompt too',
  ),
  'too-early': nearMiss(
    'too-early',
    'the right text is there, but is wanted later in the output',
    (line) => `it is on line ${line}, but is wanted later in the output`,
  ),
  'inside-word': nearMiss(
    'inside-word',
    'the right text is only part of a longer word or number',
    (text) => `it is only part of a longer word or number in ${text}`,
  ),
  'local-file': about(
    'a local file',
    (evidence) => quoting('the local file', missedLocalFile(evidence)),
    (file) => `it opens ${file}, which the judge does not have: use standard input and output`,
  ),
  process: {
    find: startsProcess,
    fixed:
      'it needs another process, but a solution may not start processes: do the work in the program itself, or in threads',
  },
  'function-reads-input': {
    find: readsInFunction,
    fixed:
      'it reads standard input, but a function gets its values as arguments, and no standard input: use the parameters, and return the result',
  },
  'second-reader': about(
    'reader',
    secondReader,
    (reader) =>
      `it reads standard input through a second ${reader}, but the first has already taken the input into its buffer: make one, and use it for all reading`,
  ),
  'dead-thread': about(
    'an uncaught error',
    threadError,
    (error) => `a thread was ended by ${error}, so the rest of its work was never done`,
  ),
  unflushed: about(
    'a buffered writer',
    unflushedWriter,
    (writer) => `${writer} is never flushed, so what it holds is not printed: flush it before the program ends`,
  ),
  prompt: about(
    'a prompt',
    (evidence) => quoting('the prompt', printedPrompt(evidence)),
    (prompt) =>
      `it prints ${prompt}, which counts as output: read the input without a prompt, and print only the answer`,
  ),
  'void-main': about(
    'an arbitrary exit code',
    leftExitCode,
    (exit) => `void main leaves ${exit}, which counts as a failure: write int main, and end it with return 0`,
  ),
  'missing-return': about(
    'a function',
    async (evidence) => evidence.code.family === 'c' && (await import('./missing-return.ts')).missingReturn(evidence),
    (name) =>
      `${name} can reach its end without a return, and then anything may happen: return a value on every path, or declare it void`,
  ),
  'missing-module': crashWith(
    /ModuleNotFoundError|Cannot find module|ERR_MODULE_NOT_FOUND/,
    'it imports a module that was not handed in and is not installed',
  ),
  'past-the-input': {
    find: ({ outcome, stderr, item }) =>
      outcome.verdict === 'RE' &&
      END_OF_INPUT.test(stderr) &&
      ('suite' in item.given && ON_IMPORT.test(stderr) ? 'imported' : true),
    fixed: 'it reads more than the input holds: check the input format',
    detailed: () => 'it reads input as soon as it is imported: put that code under if __name__ == "__main__":',
  },
  'deep-recursion': crashWith(
    /RecursionError|StackOverflow|Maximum call stack/,
    'the recursion is too deep: check that it ends, and any limit that the program sets on it',
  ),
};

/** Each gives the sentences that go before the compiler's message. A build sees no case, so they need no fixed form. */
export const BUILD_RULES: Record<string, (evidence: BuildEvidence) => string | undefined> = {
  'odd-space': oddSpace,
  'visual-c': visualHabits,
  'void-main-refused': ({ code, log }) =>
    code.has(VOID_MAIN) && /main\W{1,3} must return \Wint/.test(log)
      ? 'void main is not standard C++, and leaves no exit code: write int main, and end it with return 0.'
      : undefined,
  'newer-version': newerVersion,
};
