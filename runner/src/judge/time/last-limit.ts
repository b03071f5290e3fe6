/** The automatic limit that a problem was last given, by any command. */
import type { Problem } from '../../model/problem.ts';
import type { Cache } from '../../storage/cache.ts';
import { hashOf } from '../../storage/hash.ts';
import { Records } from '../../storage/records.ts';

export const RECORDS = 'time-limits';

function recordsIn(cache: Cache): Records<number> {
  return new Records(cache, RECORDS, (value): value is number => typeof value === 'number');
}

function keyOf({ zip, dir }: Problem): string {
  return `last-${hashOf(zip ?? dir)}`;
}

export function lastLimit(cache: Cache, problem: Problem): number | undefined {
  return recordsIn(cache).get(keyOf(problem));
}

export function setLastLimit(cache: Cache, problem: Problem, timeMs: number): void {
  recordsIn(cache).set(keyOf(problem), timeMs);
}
