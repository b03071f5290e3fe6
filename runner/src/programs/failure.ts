import type { Language } from '../languages/language.ts';
import type { Limits } from '../model/limits.ts';
import { formatBytes, formatMemory, formatTime } from '../model/units.ts';
import type { Verdict } from '../model/verdict.ts';
import { entriesAllowedBy, MAX_FOLDER_DEPTH } from '../sandbox/disk.ts';
import type { Facts } from '../sandbox/launch.ts';
import { readAll } from '../storage/data.ts';
import { type RunFacts, SOLUTION_THREADS } from './program.ts';

export interface Failure {
  verdict: Verdict;
  message: string;
}

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: 'an invalid memory access',
  SIGBUS: 'an invalid memory access',
  SIGFPE: 'an arithmetic error, such as division by zero',
  SIGABRT: 'an abort, such as a failed assertion or an uncaught exception',
  SIGILL: 'a trap, such as a failed runtime check or a function that ends without returning its value',
  SIGTRAP: 'a trap, such as a failed runtime check',
};

function runtimeError({ stopped, signal, exitCode, finding }: RunFacts): string | undefined {
  if (finding) return finding.message;
  if (stopped === 'tasks') return `started more than ${SOLUTION_THREADS} threads`;
  // We ended it because the other side had ruled; that is no failure of its own.
  if ((stopped === 'peer' || stopped === 'cancel') && signal === 'SIGKILL') return undefined;
  if (signal) return `killed by ${signal}${signal in SIGNAL_CAUSES ? `: ${SIGNAL_CAUSES[signal]}` : ''}`;
  return exitCode === 0 ? undefined : `ended with exit code ${exitCode}`;
}

function firstFailure(facts: RunFacts, limits: Limits, language?: Language): Failure | undefined {
  const { stopped, signal, cpuMs, memoryKb, maxDiskBytes = 0 } = facts;
  if (stopped === 'disk') {
    return { verdict: 'OLE', message: `wrote more than the limit of ${formatBytes(maxDiskBytes)} to files` };
  }
  if (stopped === 'files') {
    const count = `more than ${entriesAllowedBy(maxDiskBytes)} files and folders`;
    return { verdict: 'OLE', message: `made ${count}, or folders more than ${MAX_FOLDER_DEPTH} deep` };
  }
  if (stopped === 'output' || signal === 'SIGXFSZ') {
    return { verdict: 'OLE', message: `printed more than the limit of ${formatBytes(limits.outputBytes)}` };
  }
  if (memoryKb !== null && memoryKb > limits.memoryKb) {
    return { verdict: 'MLE', message: `used more than the limit of ${formatMemory(limits.memoryKb)} of memory` };
  }
  const error = runtimeError(facts);
  if (
    facts.finding?.isOutOfMemory ||
    (error && !stopped && language?.outOfMemory?.test(readAll(facts.streams[2]).toString()))
  ) {
    return {
      verdict: 'MLE',
      message: `its runtime ran out of memory under the limit of ${formatMemory(limits.memoryKb)}`,
    };
  }
  if (stopped === 'cpu' || (cpuMs !== null && Math.round(cpuMs) > limits.timeMs)) {
    const how = stopped ? 'stopped after' : 'used';
    return {
      verdict: 'TLE',
      message: `${how} ${formatTime(cpuMs ?? 0)} of CPU time; the limit is ${formatTime(limits.timeMs)}`,
    };
  }
  if (stopped === 'wall') {
    const idle =
      cpuMs === null ? '' : ` with ${formatTime(cpuMs)} of CPU time used: it was asleep or waiting for input`;
    return {
      verdict: 'TLE',
      message: `stopped by the wall limit after ${formatTime(facts.wallMs - facts.waitMs)}${idle}`,
    };
  }
  return error ? { verdict: 'RE', message: error } : undefined;
}

/** The call failed and the program went on, so this may or may not be why it did not pass. */
export function withRefusals(message: string, { refusedProcess }: Facts): string {
  return refusedProcess ? `${message}; it also tried to start a process, which a solution may not do` : message;
}

/** Turns a run's facts into the first of OLE, MLE, TLE and RE that applies, if any does. */
export function failureOf(facts: RunFacts, limits: Limits, language?: Language): Failure | undefined {
  const failure = firstFailure(facts, limits, language);
  return failure && { ...failure, message: withRefusals(failure.message, facts) };
}
