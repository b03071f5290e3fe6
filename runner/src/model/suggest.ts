import { distance } from 'fastest-levenshtein';

/** Letter case and separators are the commonest slips, and count for nothing. */
function plain(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, '');
}

/** A few letters wrong or swapped, or one name within the other, as in `time_limit` for `time`. */
function isClose(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length >= 3 && (long.startsWith(short) || long.endsWith(short))) return true;
  const isSwap = [...a].sort().join() === [...b].sort().join();
  return distance(a, b) <= Math.max(isSwap ? 2 : 0, Math.floor(long.length / 3));
}

/** Empty unless one of the known names is close. */
export function didYouMean(word: string, known: string[]): string {
  const typed = plain(word);
  const [nearest] = known
    .filter((name) => isClose(typed, plain(name)))
    .sort((a, b) => distance(typed, plain(a)) - distance(typed, plain(b)));
  return nearest === undefined ? '' : `; did you mean "${nearest}"?`;
}
