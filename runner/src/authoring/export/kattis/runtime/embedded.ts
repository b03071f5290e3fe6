/** What an exported validator's file sets before the bundle of input.ts or output.ts runs. */
import type { Entry } from '../../../../host/load.ts';
import type { Comparison } from '../../../../model/problem.ts';

export interface Embedded {
  /** Evaluates the problem's own module. */
  load(): Entry;
  comparisons: Comparison[];
  isInteractive?: boolean;
  outputBytes: number;
}

export const [ACCEPT, REJECT] = [42, 43];

export const embedded = (globalThis as unknown as { umpire: Embedded }).umpire;

/** The value of a flag that is written `name=value`. */
export function flag(name: string): string | undefined {
  const word = process.argv.slice(2).find((given) => given.startsWith(`${name}=`));
  return word && decodeURIComponent(word.slice(name.length + 1));
}
