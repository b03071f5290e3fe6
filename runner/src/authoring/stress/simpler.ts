/** Simpler forms of a generator's choices, boldest first. Replaying any of them yields a valid input. */
import type { Draw, Trace } from '../../modules/random.ts';

export interface Choices {
  /** Each range's value, as its distance from the simplest one. */
  offsets: number[];
  trace: Trace;
}

/** Made only when tried, because a large trace is costly to copy. */
export type Candidate = () => Choices;

type Tree = Draw | Tree[];

/** Steps towards zero: all the way, half of it, a quarter, and so on. */
function* smaller(value: Draw): Generator<Draw> {
  const whole = BigInt(value);
  const like = (result: bigint): Draw => (typeof value === 'bigint' ? result : Number(result));
  if (whole === 0n) return;
  yield like(0n);
  if (whole > 3n) yield like(1n);
  // Finer steps on a large number would spend many runs on digits that hardly matter.
  for (let step = whole / 2n, tries = 0; step !== 0n && tries < 3; step /= 2n, tries++) yield like(whole - step);
}

function changed(tree: Tree, [at, ...rest]: number[], change: (part: never) => Tree): Tree {
  return at === undefined
    ? change(tree as never)
    : (tree as Tree[]).with(at, changed((tree as Tree[])[at], rest, change));
}

function withTrace({ offsets, trace }: Choices, path: number[], change: (part: never) => Tree): Choices {
  return { offsets, trace: changed(trace, path, change) as Trace };
}

/** Every draw and every array of a trace, level by level. */
function* partsOf(trace: Trace): Generator<{ part: Draw | Trace[]; path: number[]; siblings: Trace }> {
  const queue = [{ siblings: trace, base: [] as number[] }];
  for (const { siblings, base } of queue) {
    for (const [at, part] of siblings.entries()) {
      yield { part, path: [...base, at], siblings };
      if (Array.isArray(part))
        for (const [index, element] of part.entries()) queue.push({ siblings: element, base: [...base, at, index] });
    }
  }
}

function* lowerRanges(choices: Choices): Generator<Candidate> {
  for (const [at, offset] of choices.offsets.entries()) {
    for (const lower of smaller(offset))
      yield () => ({ ...choices, offsets: choices.offsets.with(at, lower as number) });
  }
}

/** A shorter array only loses its end, so each cut is tried along with lowering whatever may have set the length. */
function* cutElements(choices: Choices): Generator<Candidate> {
  for (const { part, path, siblings } of partsOf(choices.trace)) {
    if (!Array.isArray(part)) continue;
    const own = path[path.length - 1];
    for (let size = part.length >> 1; size > 0; size >>= 1) {
      const mayBeLength = (value: unknown): boolean =>
        typeof value === 'number' && value >= size && value <= part.length;
      for (let start = 0; start + size < part.length; start += size) {
        const cut = (): Choices => withTrace(choices, path, (list: Trace[]) => list.toSpliced(start, size));
        for (const [at, offset] of choices.offsets.entries()) {
          if (mayBeLength(offset)) yield () => ({ ...cut(), offsets: choices.offsets.with(at, offset - size) });
        }
        for (let at = Math.max(0, own - 3); at < own; at++) {
          if (mayBeLength(siblings[at])) yield () => withTrace(cut(), path.with(-1, at), (draw: number) => draw - size);
        }
      }
    }
  }
}

/** A generator that draws in a plain loop leaves no arrays to cut, so runs of draws are cut instead. */
function* cutDraws(choices: Choices): Generator<Candidate> {
  const { trace, offsets } = choices;
  for (let size = trace.length >> 1; size > 0 && trace.length > 4; size >>= 1) {
    for (let start = 0; start + size < trace.length; start += size) {
      const cut = (): Trace => trace.toSpliced(start, size);
      yield () => ({ offsets, trace: cut() });
      for (const [at, offset] of offsets.entries())
        if (offset > 0) yield () => ({ offsets: offsets.with(at, offset - 1), trace: cut() });
      if (start > 0 && typeof trace[0] === 'number' && trace[0] > 0)
        yield () => ({ offsets, trace: cut().with(0, (trace[0] as number) - 1) });
    }
  }
}

function* blankArrays(choices: Choices): Generator<Candidate> {
  for (const { part, path } of partsOf(choices.trace))
    if (Array.isArray(part)) yield () => withTrace(choices, path, () => []);
}

function* lowerDraws(choices: Choices): Generator<Candidate> {
  for (const { part, path } of partsOf(choices.trace)) {
    if (!Array.isArray(part)) for (const lower of smaller(part)) yield () => withTrace(choices, path, () => lower);
  }
}

export const PASSES: ((choices: Choices) => Iterable<Candidate>)[] = [
  lowerRanges,
  cutElements,
  cutDraws,
  blankArrays,
  lowerDraws,
];

/** For comparing choices that give inputs of one length: first by the ranges, then by the draws. */
export function weightOf({ offsets, trace }: Choices): number[] {
  const sum = (tree: Tree): number =>
    Array.isArray(tree) ? tree.reduce<number>((total, part) => total + sum(part), 0) : Math.abs(Number(tree));
  return [sum(offsets), sum(trace)];
}
