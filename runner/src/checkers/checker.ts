import type { Ruling } from '../model/authoring.ts';
import type { Comparison } from '../model/problem.ts';
import type { Clues, Outcome } from '../model/report.ts';
import type { Runner } from '../sandbox/launch.ts';
import type { Data } from '../storage/data.ts';

export interface Exchange {
  input: Data;
  output: Data;
  answer: Data;
}

export type CheckResult = Ruling &
  Pick<Clues, 'nearMiss'> &
  Pick<Outcome, 'difference' | 'comparison' | 'channel' | 'file' | 'actual' | 'rawScore'>;

/** Compares an output with its answer by one of the built-in ways. */
export type Comparer = (exchange: Exchange, comparison: Comparison) => CheckResult | Promise<CheckResult>;

/** It is called inside a job slot, with that slot's runner. A failure of its own is thrown as a judge error. */
export type Checker = (exchange: Exchange, runner: Runner) => CheckResult | Promise<CheckResult>;

export const ACCEPTED: CheckResult = { ok: true };
