import type { Language } from '../languages/language.ts';
import type { Case } from '../model/case.ts';
import type { Clues, Outcome } from '../model/report.ts';
import type { Sources } from '../model/submission.ts';
import type { Code } from './code.ts';

export interface Solution {
  sources: Sources;
  language: Language;
}

/** A failed run. Only what is stored of it counts, so a stored outcome gets the same hint as a fresh one. */
export interface FailedRun extends Solution {
  /** With the excerpts of its case. */
  outcome: Outcome;
  item: Case<unknown>;
  /** The function or class that the judge calls, where the case's input is its arguments. */
  called?: string;
}

export interface RunEvidence extends FailedRun {
  code: Code;
  clues: Clues;
  stderr: string;
}

export interface FailedBuild extends Solution {
  /** It must be short, since patterns search it. */
  log: string;
  toolchainVersion: string;
}

export interface BuildEvidence extends FailedBuild {
  code: Code;
}
