/** A fingerprint is the hash of a run of tokens. */
import { mix } from './hash.ts';
import type { Tokens } from './tokens.ts';

/** One way to look at a solution. */
export interface View {
  of: 'shapes' | 'details';
  /** How many tokens make a fingerprint. */
  length: number;
  /** Its part of the score. */
  share: number;
}

/** Long runs show a shared structure. */
export const STRUCTURE: View = { of: 'shapes', length: 10, share: 0.8 };
/** Short runs and single tokens outlast statements that were moved or rewritten. */
export const PHRASES: View = { of: 'details', length: 3, share: 0.1 };
export const VOCABULARY: View = { of: 'details', length: 1, share: 0.1 };

/** The fingerprint that starts at each token. */
export function fingerprintsOf(tokens: Tokens, view: View): Uint32Array {
  const values = tokens[view.of];
  const prints = new Uint32Array(Math.max(0, values.length - view.length + 1));
  for (let start = 0; start < prints.length; start++) {
    let hash = 1;
    for (let at = start; at < start + view.length; at++) hash = mix(hash, values[at]);
    prints[start] = hash;
  }
  return prints;
}

/** Each value once, in ascending order. */
export function distinct(prints: Uint32Array): Uint32Array {
  const sorted = prints.toSorted();
  let count = 0;
  for (const print of sorted) if (count === 0 || print !== sorted[count - 1]) sorted[count++] = print;
  return sorted.slice(0, count);
}
