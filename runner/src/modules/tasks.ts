/** What the judge asks of a module host, and what comes back. */

import type { Ruling } from '../model/authoring.ts';
import type { Given } from '../model/case.ts';
import type { KindRules } from '../model/problem.ts';
import type { Data } from '../storage/data.ts';
import type { Trace } from './random.ts';

/** One of a problem's TypeScript files, bundled with what it imports. */
export interface Module {
  /** Of the bundle. */
  hash: string;
  bundle: string;
  /** The problem's folder, which is current while the module runs. */
  dir: string;
  /** Whether it may read files that its hash does not cover. */
  readsFiles?: boolean;
  /** As messages show it. */
  shown: string;
}

/** Whether any value called `name` stood on its lower and its upper bound. */
export interface Bound {
  name: string;
  min: string;
  max: string;
  atMin: boolean;
  atMax: boolean;
}

export interface Tasks {
  generate: {
    request: { parameters: unknown; draws: number | Trace; record: boolean; rules: KindRules; scratch: string };
    reply: { given: Given<Data>; trace?: Trace };
  };
  validate: {
    request: { given: Given<Data>; group: string; isJson?: boolean };
    /** `byGroup`: the validator asked for the group, so its bounds may be that group's own. */
    reply: { invalid?: string; bounds: Bound[]; byGroup?: boolean };
  };
  check: {
    request: { input: Data; output: Data; answer: Data };
    reply: Ruling;
  };
  interact: {
    request: { input: Data; answer: Data; toSolution: string; fromSolution: string; outputBytes: number };
    /**
     * `sawEnd` is whether the solution had ended before the interactor ruled; `crash` is what it threw after that.
     * `busyMs` is the time that it did not spend waiting for the solution.
     */
    reply: { ruling?: Ruling; crash?: string; sawEnd: boolean; flooded: boolean; busyMs: number };
  };
}

export interface Budget {
  cpuMs: number;
  wallMs: number;
  memoryKb: number;
}

export interface Call<Kind extends keyof Tasks = keyof Tasks> {
  kind: Kind;
  module: Module;
  budget: Budget;
  request: Tasks[Kind]['request'];
}

export type Answer = { reply: unknown } | { error: string };

/** Starts the line with which a host explains that it is about to kill itself. */
export const OVER_BUDGET = 'umpire-over-budget: ';
