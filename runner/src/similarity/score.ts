/** How alike two solutions are, from 0 to 1. */
import { PHRASES, STRUCTURE, type View, VOCABULARY } from './fingerprints.ts';
import { type RarityIndex, sharedBy } from './rarity.ts';

export const VIEWS: View[] = [STRUCTURE, PHRASES, VOCABULARY];

/** With less structure of its own than this weight, a solution may match another because there is one way to write it. */
const ENOUGH = 60;

/** How much of the lighter solution is in the other, by weight. Adding code to a copy does not lower it. */
function containment(index: RarityIndex, a: number, b: number): number {
  const weight = sharedBy(index, a, b).reduce((sum, print) => sum + index.weights[print], 0);
  return weight && weight / Math.min(index.totals[a], index.totals[b]);
}

/** There is an index for each of VIEWS. */
export function scoreOf(indexes: RarityIndex[], a: number, b: number): number {
  const { totals } = indexes[VIEWS.indexOf(STRUCTURE)];
  const substance = Math.min(1, totals[a] / ENOUGH, totals[b] / ENOUGH);
  const likeness = VIEWS.reduce(
    (sum, view, at) => sum + view.share * containment(indexes[at], a, b) * (view === STRUCTURE ? substance : 1),
    0,
  );
  return Math.round(((likeness * (1 + substance)) / 2) * 1e4) / 1e4;
}
