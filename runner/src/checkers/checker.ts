import type { Ruling } from '../model/authoring.ts';
import type { Difference } from '../model/report.ts';
import type { Runner } from '../sandbox/launch.ts';
import type { Data } from '../storage/data.ts';

export interface Exchange {
  input: Data;
  output: Data;
  answer: Data;
}

export interface CheckResult extends Ruling {
  difference?: Difference;
  hint?: string;
}

/** It is called inside a job slot, with that slot's runner. A failure of its own is thrown as a judge error. */
export type Checker = (exchange: Exchange, runner: Runner) => CheckResult | Promise<CheckResult>;

export const ACCEPTED: CheckResult = { ok: true };
