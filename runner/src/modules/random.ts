import { uniformBigInt } from 'pure-rand/distribution/uniformBigInt';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Random } from '../model/authoring.ts';
import { hashOf } from '../storage/hash.ts';

/** How far a drawn value lies from the simplest one in its range, which is the one nearest zero. */
export type Draw = number | bigint;

/** The draws of one run of a generator. Those of a `random.array` stand together, a trace for each element. */
export type Trace = (Draw | Trace[])[];

/** Where the numbers come from. */
export interface Source {
  int(lo: number, hi: number): number;
  bigInt(lo: bigint, hi: bigint): bigint;
  array<T>(length: number, make: (index: number) => T): T[];
}

const FLOAT_STEPS = 2 ** 53;

export function clamp<T extends Draw>(value: T, lo: T, hi: T): T {
  if (value < lo) return lo;
  return value > hi ? hi : value;
}

export function plainArray<T>(length: number, make: (index: number) => T): T[] {
  const list: T[] = [];
  for (let index = 0; index < length; index++) list.push(make(index));
  return list;
}

/** What this draws from a seed is part of the file format, and must never change. */
export function seededSource(seed: number, purpose = 'generate'): Source {
  const words = hashOf(purpose, seed).match(/.{8}/g) ?? [];
  const generator = xoroshiro128plusFromState(words.slice(0, 4).map((word) => Number.parseInt(word, 16) | 0));
  return {
    // Over a wider span, uniformInt rounds its result.
    int: (lo, hi) =>
      hi - lo <= Number.MAX_SAFE_INTEGER
        ? uniformInt(generator, lo, hi)
        : Number(uniformBigInt(generator, BigInt(lo), BigInt(hi))),
    bigInt: (lo, hi) => uniformBigInt(generator, lo, hi),
    array: plainArray,
  };
}

export function need(condition: boolean, call: string, values: unknown[], what: string): void {
  if (!condition) throw new RangeError(`random.${call}(${values.map(String).join(', ')}): ${what}`);
}

export type BasicRandom = Pick<Random, 'int' | 'float' | 'pick' | 'shuffle' | 'array'>;

export function makeRandom(source: Source): BasicRandom {
  function int(lo: number, hi: number): number;
  function int(lo: bigint, hi: bigint): bigint;
  function int(lo: Draw, hi: Draw): Draw {
    if (Number.isSafeInteger(lo) && Number.isSafeInteger(hi) && lo <= hi) return source.int(lo as number, hi as number);
    const whole = [lo, hi].every((end) => typeof end === 'bigint' || Number.isSafeInteger(end));
    need(whole, 'int', [lo, hi], 'the ends must be whole numbers below 2^53, or bigints');
    need(lo <= hi, 'int', [lo, hi], 'the range is empty');
    return source.bigInt(BigInt(lo), BigInt(hi));
  }
  return {
    int,
    float(lo, hi) {
      need(
        Number.isFinite(lo) && Number.isFinite(hi) && lo <= hi,
        'float',
        [lo, hi],
        'the ends must be numbers, the lower first',
      );
      return lo + (hi - lo) * (source.int(0, FLOAT_STEPS - 1) / FLOAT_STEPS);
    },
    pick(list) {
      need(list?.length > 0, 'pick', [], 'the list is empty');
      return list[source.int(0, list.length - 1)];
    },
    shuffle(list) {
      const copy = [...list];
      for (let at = 0; at < copy.length - 1; at++) {
        const other = at + source.int(0, copy.length - 1 - at);
        [copy[at], copy[other]] = [copy[other], copy[at]];
      }
      return copy;
    },
    array(length, make) {
      if (!Number.isInteger(length) || length < 0)
        need(false, 'array', [length, '…'], 'the length must be a whole number, 0 or more');
      return source.array(length, make);
    },
  };
}
