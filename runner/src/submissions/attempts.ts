/** Which of an author's solutions to one problem is the later attempt. */
import type { Bundle } from './assemble.ts';
import { stemOf } from './names.ts';
import { nameOf } from './walk.ts';

/** Files that were copied or cloned together differ by less, and zip files keep time no finer. */
const DISTINCT_MS = 2000;

/** What browsers and learning platforms add to the name of a file that they already have. */
const COPY_NUMBER = /^(.*?)(?: ?\((\d{1,3})\)|-(\d{1,2})|[-_ ]v(\d{1,2}))$/i;

function onlyHighest<T>(items: T[], rank: (item: T) => number, margin: number): T | undefined {
  const [first, second] = items.toSorted((a, b) => rank(b) - rank(a));
  return rank(first) - rank(second) >= margin ? first : undefined;
}

function byCopyNumber(bundles: Bundle[]): Bundle | undefined {
  const stems = bundles.map(({ main, files }) => stemOf(nameOf(main ?? files[0])));
  const copies = stems.map((stem) => {
    const [, base = stem, ...numbers] = COPY_NUMBER.exec(stem) ?? [];
    const isOriginal = stems.some((other) => other !== stem && COPY_NUMBER.exec(other)?.[1] === stem);
    return isOriginal ? { base: stem, number: 0 } : { base, number: Number(numbers.find(Boolean) ?? 0) };
  });
  if (copies.some(({ base }) => base !== copies[0].base)) return undefined;
  return onlyHighest(bundles, (bundle) => copies[bundles.indexOf(bundle)].number, 1);
}

/** Those of the last attempt; of them, those that the teacher chose; of them, those named for the problem. */
export function rivalsAmong(bundles: Bundle[], problem: string): Bundle[] {
  const last = Math.max(...bundles.map(({ files }) => files[0].attempt ?? 0));
  const preferences: ((bundle: Bundle) => boolean | undefined)[] = [
    ({ files }) => (files[0].attempt ?? 0) === last,
    ({ files }) => files[0].pinned,
    ({ problems }) => problems.includes(problem),
  ];
  return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), bundles);
}

/** Undefined where nothing tells. */
export function latestOf(bundles: Bundle[]): Bundle | undefined {
  if (bundles.length === 1) return bundles[0];
  const modified = ({ files }: Bundle): number => Math.max(...files.map(({ modifiedMs }) => modifiedMs));
  return byCopyNumber(bundles) ?? onlyHighest(bundles, modified, DISTINCT_MS);
}
