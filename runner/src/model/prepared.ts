/** A problem made ready for judging: JSON and content hashes, with nothing that ties it to one machine. */
import type { Comparison, Group, ProtocolName, Rules } from './problem.ts';
import type { Sources } from './submission.ts';

/** A case's input or answer. A small one is carried here, a byte a character; a large one is in the cache. */
export interface Content {
  hash: string;
  size: number;
  inline?: string;
}

/** In place of an answer: the output is shown, and not checked. */
export const NO_ANSWER: Content = { hash: 'none', size: 0, inline: '' };

export interface CaseInput {
  input: Content;
  /** In a function problem, the arguments as a driver reads them. `input` then has them as JSON. */
  wire?: Content;
}

export interface PreparedCase extends CaseInput {
  name: string;
  answer: Content;
  hint?: string;
}

export type PreparedTool = { shown: string } & (
  | { protocol: ProtocolName; sources: Sources; arguments?: string[]; fullScore?: number }
  | { protocol: 'module'; code: string }
);

export interface PreparedRules extends Omit<Rules, 'checker' | 'interactor'> {
  checker: Comparison | PreparedTool;
  interactor?: PreparedTool;
}

export interface PreparedProblem extends PreparedRules {
  id: string;
  groups: Group<PreparedCase>[];
}

/** Gives a problem's finished cases. They may still be in the making, or have to be made again. */
export type CaseSupply = () => Promise<PreparedProblem>;
