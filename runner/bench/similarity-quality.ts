/** `npm run bench:similarity -- FOLDER [PAIRS]` scores the comparison on a labelled set. */
import { compareProblem, THRESHOLD } from '../src/similarity/compare.ts';
import { loadSet } from './similarity-sets.ts';

interface Scored {
  score: number;
  isCopy: boolean;
}

/** The chance that a copy scores above an independent pair. A tie counts as half. */
function areaUnderCurve(pairs: Scored[]): number {
  const copies = pairs.filter(({ isCopy }) => isCopy);
  const others = pairs.filter(({ isCopy }) => !isCopy);
  let wins = 0;
  for (const copy of copies) for (const other of others) wins += (Math.sign(copy.score - other.score) + 1) / 2;
  return wins / copies.length / others.length;
}

function listingFrom(threshold: number, pairs: Scored[]): Record<'threshold' | 'precision' | 'recall' | 'f1', number> {
  const listed = pairs.filter(({ score }) => score >= threshold);
  const found = listed.filter(({ isCopy }) => isCopy).length;
  const copies = pairs.filter(({ isCopy }) => isCopy).length;
  return {
    threshold,
    precision: found && found / listed.length,
    recall: found / copies,
    f1: (2 * found) / (listed.length + copies),
  };
}

const [folder, list] = process.argv.slice(2);
if (!folder) {
  console.error('Name the folder of ConPlag or IR-Plag, and for ConPlag a list of pairs if not the training pairs.');
  process.exit(2);
}

const scored: Scored[] = [];
for (const { candidates, pairs } of loadSet(folder, list)) {
  // A pair that is not among so many counts as 0.
  const top = 100 * candidates.length;
  const found = await compareProblem({ id: 'set', title: folder, given: [] }, candidates, { top });
  for (const { path, reason } of found.skipped) console.error(`Skipped ${path}: ${reason}`);
  const scores = new Map(found.pairs.map(({ a, b, score }) => [`${a}\n${b}`, score]));
  for (const { a, b, isCopy } of pairs) scored.push({ score: scores.get([a, b].sort().join('\n')) ?? 0, isCopy });
}

const [best] = scored.map(({ score }) => listingFrom(score, scored)).sort((a, b) => b.f1 - a.f1);
console.log(`${scored.length} pairs, AUC ${areaUnderCurve(scored).toFixed(3)}`);
for (const [name, figures] of Object.entries({ 'Best F1': best, Default: listingFrom(THRESHOLD, scored) })) {
  const parts = Object.entries(figures).map(([figure, value]) => `${figure} ${value.toFixed(3)}`);
  console.log(`${name}: ${parts.join(', ')}`);
}
