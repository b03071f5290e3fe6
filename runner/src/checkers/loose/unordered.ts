/** Compares two lists whose items may come in any order. */
import { JudgeError } from '../../model/errors.ts';
import type { Comparison } from '../../model/problem.ts';
import { canonicalDecimal } from '../decimal.ts';
import { isSameNumber, toleranceFor } from '../numbers.ts';

/** A number, as it was written. */
export interface Numeral {
  number: string;
}
export type Item = string | Numeral | Item[];

/** An item of the output that has no partner in the answer, or else one of the answer that has none in the output. */
export interface Unpaired {
  side: 'output' | 'answer';
  item: Item;
  /** How many like it did find one. */
  paired: number;
}

type Rules = Pick<Comparison, 'anyOrder' | 'tolerance' | 'exactIntegers'>;

/** Pairing items that are only nearly equal can take quadratic time. */
const MAX_TRIES = 2_000_000;

function isNumeral(item: Item): item is Numeral {
  return typeof item === 'object' && !Array.isArray(item);
}

/** The same for equal items. `spell` says which numbers count as equal. */
function keyOf(item: Item, isDeep: boolean, spell: (number: string) => string): string {
  if (typeof item === 'string') return `${item.length}:${item}`;
  if (isNumeral(item)) return `#${spell(item.number)}`;
  const keys = item.map((part) => keyOf(part, isDeep, spell));
  return `[${(isDeep ? keys.sort() : keys).join()}]`;
}

function unpairedByKey(output: Iterable<Item>, answer: Item[], key: (item: Item) => string): Unpaired | undefined {
  const tallies = new Map<string, { item: Item; wanted: number; paired: number }>();
  for (const item of answer) {
    const name = key(item);
    const tally = tallies.get(name);
    if (tally) tally.wanted++;
    else tallies.set(name, { item, wanted: 1, paired: 0 });
  }
  for (const item of output) {
    const tally = tallies.get(key(item));
    if (!tally || tally.paired === tally.wanted) return { side: 'output', item, paired: tally?.paired ?? 0 };
    tally.paired++;
  }
  for (const { item, wanted, paired } of tallies.values()) if (paired < wanted) return { side: 'answer', item, paired };
  return undefined;
}

interface Ranked {
  item: Item;
  /** All of it but its numbers. */
  shape: string;
  values: number[];
}

function valuesOf(item: Item): number[] {
  return Array.isArray(item) ? item.flatMap(valuesOf) : isNumeral(item) ? [Number(item.number)] : [];
}

/** In this order, partners nearly always come to the same place. */
function byRank(a: Ranked, b: Ranked): number {
  if (a.shape !== b.shape) return a.shape < b.shape ? -1 : 1;
  const at = a.values.findIndex((value, index) => value !== b.values[index]);
  return at < 0 ? 0 : a.values[at] - b.values[at];
}

/** Pairs items whose numbers need only be within a tolerance. */
class NearPairing {
  private tries = 0;
  private readonly rules: Rules;
  private readonly isDeep: boolean;

  constructor(rules: Rules) {
    this.rules = rules;
    this.isDeep = rules.anyOrder === 'deep';
  }

  private fits(actual: Item, expected: Item): boolean {
    if (isNumeral(actual) && isNumeral(expected))
      return isSameNumber(actual.number, expected.number, toleranceFor(expected.number, this.rules));
    if (!Array.isArray(actual) || !Array.isArray(expected)) return actual === expected;
    if (actual.length !== expected.length) return false;
    if (actual.every((part, at) => this.fits(part, expected[at]))) return true;
    return this.isDeep && !this.unpaired(actual, expected);
  }

  private ranked(item: Item): Ranked {
    const values = this.isDeep ? valuesOf(item).sort((a, b) => a - b) : valuesOf(item);
    return { item, shape: keyOf(item, this.isDeep, () => ''), values };
  }

  unpaired(outputItems: Item[], answerItems: Item[]): Unpaired | undefined {
    const [left, right] = [outputItems, answerItems].map((items) =>
      items.map((item) => this.ranked(item)).sort(byRank),
    );
    const [output, answer] = [left, right].map((list) => list.map(({ item }) => item));
    const blame = (side: Unpaired['side'], item: Item): Unpaired => {
      const like =
        side === 'output'
          ? answer.filter((other) => this.fits(item, other))
          : output.filter((other) => this.fits(other, item));
      return { side, item, paired: like.length };
    };
    /** For each of the answer's items, the index of its partner or -1. */
    const partners = answer.map((item, at) => (at < output.length && this.fits(output[at], item) ? at : -1));
    const lonely = output.flatMap((_, at) => (partners[at] === at ? [] : at));
    const first = lonely[0] ?? output.length;
    if (first === output.length) return first < answer.length ? blame('answer', answer[first]) : undefined;
    // Single numbers that can be paired at all are paired by sorting, as long as doubles hold them and no more is asked.
    const { tolerance, exactIntegers } = this.rules;
    const isSettled =
      !exactIntegers &&
      (tolerance?.relative ?? 0) <= 1 &&
      right.every(({ values }) => values.length <= 1 && Math.abs(values[0] ?? 0) < Number.MAX_SAFE_INTEGER);
    const ends = [first, lonely[lonely.length - 1]].map((at) => blame('output', output[at]));
    const stranger = ends.find(({ paired }) => paired === 0);
    if (stranger) return stranger;
    if (isSettled || output.length !== answer.length)
      return first < answer.length && byRank(right[first], left[first]) < 0 ? blame('answer', answer[first]) : ends[0];
    const unplaced = lonely.find((at) => !this.place(at, output, answer, partners));
    return unplaced === undefined ? undefined : blame('output', output[unplaced]);
  }

  /** Finds a partner for one item, moving others to further partners of theirs if it must. */
  private place(start: number, output: Item[], answer: Item[], partners: number[]): boolean {
    interface Step {
      seeker: number;
      /** The answer's item that it would give up, and to whom. */
      from?: { slot: number; step: Step };
    }
    const steps: Step[] = [{ seeker: start }];
    const seen = new Set<number>();
    for (const step of steps) {
      for (let reach = 0; reach < answer.length; reach++) {
        if (++this.tries > MAX_TRIES)
          throw new JudgeError('too many items are nearly equal to be paired in any order; use a checker of your own');
        // Outwards from its own place, where a partner is likeliest.
        const slot = (step.seeker + answer.length + (reach % 2 ? (reach + 1) / 2 : -reach / 2)) % answer.length;
        if (seen.has(slot) || !this.fits(output[step.seeker], answer[slot])) continue;
        if (partners[slot] < 0) {
          for (let move: Step['from'] = { slot, step }; move; move = move.step.from)
            partners[move.slot] = move.step.seeker;
          return true;
        }
        seen.add(slot);
        steps.push({ seeker: partners[slot], from: { slot, step } });
      }
    }
    return false;
  }
}

/** It reads no further in the output than one item past the answer's length. */
export function findUnpaired(output: Iterable<Item>, answer: Item[], rules: Rules): Unpaired | undefined {
  if (!rules.tolerance) {
    const isDeep = rules.anyOrder === 'deep';
    return unpairedByKey(output, answer, (item) => keyOf(item, isDeep, canonicalDecimal));
  }
  const items: Item[] = [];
  for (const item of output) if (items.push(item) > answer.length) break;
  return new NearPairing(rules).unpaired(items, answer);
}

export function describeUnpaired({ side, paired }: Unpaired, shown: string): string {
  const times = paired === 1 ? 'once' : `${paired} times`;
  if (side === 'output')
    return paired === 0 ? `${shown} is not in the answer` : `${shown} is there too often: the answer has it ${times}`;
  return paired === 0 ? `${shown} is missing` : `${shown} is there only ${times}, and the answer has it more often`;
}
