import { isRange, type Range, type Recipe } from '../model/problem.ts';
import { seededSource } from '../modules/random.ts';

/** The value with each range in it replaced. Keys are visited in sorted order, so their typed order changes nothing. */
function replaceRanges(value: unknown, replace: (range: Range) => number): unknown {
  if (isRange(value)) return replace(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replaceRanges(item, replace));
  const copy: Record<string, unknown> = { ...value };
  for (const key of Object.keys(copy).sort()) copy[key] = replaceRanges(copy[key], replace);
  return copy;
}

export function rangesOf(recipe: Recipe): [number, number][] {
  const ranges: [number, number][] = [];
  replaceRanges(recipe, ({ $range }) => ranges.push($range));
  return ranges;
}

/** A value for each of a recipe's ranges. What a seed gives is part of the file format. */
export function drawRanges(recipe: Recipe, seed: number): number[] {
  const source = seededSource(seed, 'ranges');
  return rangesOf(recipe).map(([lo, hi]) => source.int(lo, hi));
}

export function withValues(recipe: Recipe, values: number[]): Recipe {
  let next = 0;
  return replaceRanges(recipe, () => values[next++]) as Recipe;
}
