/** Which solutions have each fingerprint, and how much sharing it says. */
import { distinct } from './fingerprints.ts';

/** Fingerprints that count for nothing are left out. The others are numbered in the order of their hashes. */
export interface RarityIndex {
  /** For each solution, the numbers of its fingerprints that another has too, ascending. */
  shared: Int32Array[];
  /** For each solution, the weight of all its fingerprints. */
  totals: Float64Array;
  hashes: Uint32Array;
  weights: Float32Array;
  /** The solutions that have fingerprint `n` are in `holders`, from `starts[n]` up to `starts[n + 1]`. */
  starts: Int32Array;
  holders: Int32Array;
}

/** Shares of the class, not counting three of its authors. */
const FADES_FROM = 0.65;
const NOTHING_FROM = 0.8;

/**
 * 1 for what one author has, falling with the logarithm of their number, and 0 for what four fifths of the class have.
 * Three authors are never "the class", so that a copy in a class of two or three is still seen.
 */
export function weightOf(authors: number, classSize: number): number {
  const rarity = 1 - Math.log(authors) / Math.log(classSize + 2);
  const share = (authors - 3) / classSize;
  return rarity * Math.max(0, Math.min(1, (NOTHING_FROM - share) / (NOTHING_FROM - FADES_FROM)));
}

/** A hash and a solution's number fit in one double, so that one sort of plain numbers groups them. */
const SOLUTIONS = 2 ** 21;

/** `authors` numbers each solution's author or team, in ascending order. An author's attempts count once. */
export function indexOf(solutions: Uint32Array[], authors: number[], given: Set<number>): RarityIndex {
  const sets = solutions.map(distinct);
  const entries = new Float64Array(sets.reduce((sum, set) => sum + set.length, 0));
  let filled = 0;
  for (const [solution, set] of sets.entries())
    for (const print of set) entries[filled++] = print * SOLUTIONS + solution;
  entries.sort();

  const classSize = new Set(authors).size;
  const totals = new Float64Array(solutions.length);
  const counts = new Int32Array(solutions.length);
  const holders = new Int32Array(entries.length);
  const hashes: number[] = [];
  const weights: number[] = [];
  const starts = [0];
  for (let at = 0; at < entries.length; ) {
    const hash = Math.floor(entries[at] / SOLUTIONS);
    const base = hash * SOLUTIONS;
    const start = starts[hashes.length];
    let end = start;
    let count = 0;
    for (; at < entries.length && entries[at] < base + SOLUTIONS; at++, end++) {
      holders[end] = entries[at] - base;
      if (end === start || authors[holders[end]] !== authors[holders[end - 1]]) count++;
    }
    const weight = given.has(hash) ? 0 : Math.fround(weightOf(count, classSize));
    for (let place = start; place < end; place++) totals[holders[place]] += weight;
    if (weight === 0 || count === 1) continue;
    for (let place = start; place < end; place++) counts[holders[place]]++;
    hashes.push(hash);
    weights.push(weight);
    starts.push(end);
  }

  const shared = Array.from(counts, (count) => new Int32Array(count));
  for (let print = hashes.length - 1; print >= 0; print--)
    for (let at = starts[print]; at < starts[print + 1]; at++) shared[holders[at]][--counts[holders[at]]] = print;
  return {
    shared,
    totals,
    hashes: Uint32Array.from(hashes),
    weights: Float32Array.from(weights),
    starts: Int32Array.from(starts),
    holders,
  };
}

/** The numbers of the fingerprints that both solutions have. */
export function sharedBy({ shared }: RarityIndex, a: number, b: number): number[] {
  const ours = shared[a];
  const theirs = shared[b];
  const both: number[] = [];
  for (let i = 0, j = 0; i < ours.length && j < theirs.length; ) {
    if (ours[i] < theirs[j]) i++;
    else if (ours[i] > theirs[j]) j++;
    else both.push(ours[i++]);
  }
  return both;
}
