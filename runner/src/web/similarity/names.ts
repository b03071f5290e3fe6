/** How people and their files are called on the page: as they are, or hidden for a screen share. */
import { plainName } from '../../model/names.ts';
import type { SimilarityReport } from '../../model/similarity.ts';

export interface Names {
  person(id: string): string;
  /** `standIn` takes the path's place while names are hidden. */
  path(path: string, standIn: string): string;
  /** A source, an oddity or a message. Its lines stay where they are. */
  text(text: string): string;
}

const MASK = '•••';
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** The pieces of `adaLovelace2`. */
const PIECE = /\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})|\p{N}+/gu;
/** In these scripts a name runs on into the words around it. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** A shorter name is part of too many ordinary words to be looked for inside them. */
const MIN_EMBEDDED = 5;
/** The path of work from outside the class may name its author, but these words in it name nobody. */
const FOLDER_WORDS = ['main', 'public', 'solution', 'solutions', 'src'];

function folded(word: string): string {
  return plainName(word).replace(/\p{M}/gu, '');
}

function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(folded);
}

/** The whole class's names are hidden in every source, so that a hidden word does not point to its author. */
function namingWords({ authors, pairs, problems }: SimilarityReport): Set<string> {
  const ordinary = new Set([...FOLDER_WORDS, ...problems.flatMap(({ id }) => wordsOf(id))]);
  const outside = new Set(pairs.flatMap((pair) => (pair.outside ? pair.b.replace(/\.\w+$/, '') : [])));
  const words = [
    ...authors.flatMap(({ id, name }) => [id, name]).flatMap((text) => [...wordsOf(text), wordsOf(text).join('')]),
    ...[...outside].flatMap(wordsOf).filter((word) => !ordinary.has(word)),
  ];
  return new Set(words.filter((word) => !/^(.?|\d\d)$/u.test(word)));
}

function masker(words: Set<string>): (text: string) => string {
  const lengths = [...new Set([...words].map((word) => word.length))];
  const holdsName = (word: string): boolean => {
    const whole = folded(word);
    if (words.has(whole) || word.match(PIECE)?.some((piece) => words.has(folded(piece)))) return true;
    const least = UNSPACED.test(word) ? 2 : MIN_EMBEDDED;
    for (const length of lengths)
      for (let at = 0; length >= least && at + length <= whole.length; at++)
        if (words.has(whole.slice(at, at + length))) return true;
    return false;
  };
  return (text) => text.replace(WORD, (word) => (holdsName(word) ? MASK : word));
}

export function shownNames({ authors }: SimilarityReport): Names {
  const labels = new Map(authors.map(({ id, name }) => [id, name && name !== id ? `${name} (${id})` : id]));
  return { person: (id) => labels.get(id) ?? id, path: (path) => path, text: (text) => text };
}

/** People are numbered as the pairs bring them up, since the class's own order would give them away. */
export function hiddenNames(report: SimilarityReport): Names {
  const [students, outside] = [new Map<string, string>(), new Map<string, string>()];
  const number = (labels: Map<string, string>, id: string, word: string): void => {
    if (!labels.has(id)) labels.set(id, `${word} ${labels.size + 1}`);
  };
  for (const pair of report.pairs) {
    number(students, pair.a, 'Student');
    if (pair.outside) number(outside, pair.b, 'Source');
    else number(students, pair.b, 'Student');
  }
  for (const id of report.problems.flatMap(({ clusters }) => clusters.flat()))
    if (!outside.has(id)) number(students, id, 'Student');
  return {
    person: (id) => students.get(id) ?? (outside.get(id) as string),
    path: (_, standIn) => standIn,
    text: masker(namingWords(report)),
  };
}
