import { closest } from 'fastest-levenshtein';

export function didYouMean(word: string, known: string[]): string {
  return known.length > 0 ? `; did you mean "${closest(word, known)}"?` : '';
}
