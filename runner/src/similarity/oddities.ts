/** Comments, names and literals that two solutions share and hardly any other has. */
import type { LineRange, Oddity } from '../model/similarity.ts';
import type { LexedFile, Lexeme } from './lexemes.ts';

/** Where a solution first has each of its words. A key is the kind and the text, without case or layout in a comment. */
export type Words = Map<string, { kind: Oddity['kind']; text: string; place: LineRange }>;

const KINDS: Partial<Record<Lexeme['kind'], Oddity['kind']>> = {
  comment: 'comment',
  name: 'name',
  number: 'literal',
  string: 'literal',
};
/** Shorter ones meet by chance. */
const MIN_LENGTH = { comment: 10, name: 5, literal: 5 };
const MAX_TEXT = 200;
const MAX_ODDITIES = 10;

/** Of a solution only the `own` names count, since anyone may call the library. Without them, every name does. */
export function wordsOf(files: LexedFile[], paths: string[], own?: Set<string>): Words {
  const words: Words = new Map();
  files.forEach(({ lexemes }, file) => {
    for (const { kind: written, text, line } of lexemes) {
      const kind = KINDS[written];
      if (!kind || text.length < MIN_LENGTH[kind] || (kind === 'name' && own?.has(text) === false)) continue;
      const plain = kind === 'comment' ? text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '') : text;
      const key = `${kind} ${plain}`;
      if (plain.length < MIN_LENGTH[kind] || words.has(key)) continue;
      const place = { path: paths[file], from: line, to: line + text.trimEnd().split('\n').length - 1 };
      words.set(key, { kind, text: text.trim(), place });
    }
  });
  return words;
}

/** How many authors have each rare word that is shared. `authors` is in ascending order. */
export function rareWords(solutions: Words[], authors: number[], given: Words[]): Map<string, number> {
  const counts = new Map<string, { count: number; last: number }>();
  solutions.forEach((words, solution) => {
    for (const key of words.keys()) {
      const known = counts.get(key);
      if (known?.last !== authors[solution])
        counts.set(key, { count: (known?.count ?? 0) + 1, last: authors[solution] });
    }
  });
  for (const words of given) for (const key of words.keys()) counts.delete(key);
  // This leaves room for a ring, which in a small class can be a good part of it.
  const most = Math.max(3, Math.min(10, new Set(authors).size / 3));
  return new Map(
    [...counts].filter(([, { count }]) => count > 1 && count <= most).map(([key, { count }]) => [key, count]),
  );
}

/** The rarest first, and then the longest. */
export function odditiesOf(a: Words, b: Words, rare: Map<string, number>): Oddity[] {
  const found: Oddity[] = [];
  for (const [key, { kind, text, place }] of a) {
    const sharedBy = rare.get(key);
    const other = sharedBy && b.get(key);
    if (!other) continue;
    const shown = text.length > MAX_TEXT ? `${[...text].slice(0, MAX_TEXT).join('')}…` : text;
    found.push({ kind, text: shown, sharedBy, a: place, b: other.place });
  }
  return found.sort((x, y) => x.sharedBy - y.sharedBy || y.text.length - x.text.length).slice(0, MAX_ODDITIES);
}
