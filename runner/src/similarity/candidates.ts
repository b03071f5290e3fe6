/** Picks the pairs that are worth scoring, at a cost for each solution that does not grow with the class. */
import type { RarityIndex } from './rarity.ts';
import { VIEWS } from './score.ts';

/** Of the solutions that have a common fingerprint, each meets only this many: those that follow it, in a circle. */
const MAX_MET = 16;

/** For each solution, up to `count` others that share most with it. */
export function partnersOf(
  indexes: RarityIndex[],
  count: number,
  mayPair: (a: number, b: number) => boolean,
): number[][] {
  const size = indexes[0].totals.length;
  const sums = new Float64Array(size);
  const most = Math.max(MAX_MET, count);
  // Solutions come in ascending order, as holders do, so each one's place among the holders is the next one.
  const places = indexes.map(({ starts }) => starts.slice());
  return Array.from({ length: size }, (_, solution) => {
    const met: number[] = [];
    indexes.forEach(({ shared, starts, holders, weights, totals }, view) => {
      for (const print of shared[solution]) {
        const [start, end] = [starts[print], starts[print + 1]];
        let at = places[view][print]++;
        for (let left = Math.min(end - start - 1, most); left > 0; left--) {
          if (++at === end) at = start;
          const other = holders[at];
          if (sums[other] === 0) met.push(other);
          sums[other] += (VIEWS[view].share * weights[print]) / Math.min(totals[solution], totals[other]);
        }
      }
    });
    // In a class this small every pair is scored, even one that shares nothing.
    if (size <= count) for (let other = 0; other < size; other++) if (sums[other] === 0) met.push(other);
    const distance = (other: number): number => (other - solution + size) % size;
    const partners = met
      .filter((other) => mayPair(solution, other))
      .sort((a, b) => sums[b] - sums[a] || distance(a) - distance(b))
      .slice(0, count);
    for (const other of met) sums[other] = 0;
    return partners;
  });
}
