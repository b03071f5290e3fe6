/** Sorting and finding people's names. */
import { naturalOrder } from './units.ts';

/** Letters that Unicode does not split into a base and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ς: 'σ',
};

/** In lower case. The result is decomposed, so a Korean syllable is several letters. */
export function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '');
}

/** As someone would type it on a keyboard without accents. */
export function plainName(text: string): string {
  return withoutAccents(text)
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize();
}

/** Accents and case only break ties. The order is the same on every machine, whatever its locale. */
export function nameOrder(a: string, b: string): number {
  return naturalOrder(plainName(a), plainName(b)) || naturalOrder(a, b);
}

/** A name is found if it holds every word of the query, whatever their accents and case. */
export function nameSearch(query: string): (name: string) => boolean {
  const words = plainName(query).split(/[\s,]+/);
  return (name) => {
    const text = plainName(name);
    return words.every((word) => text.includes(word));
  };
}
