import { stringify } from 'yaml';
import type { Languages } from '../../languages/languages.ts';
import { foreignFormatOf } from '../folder.ts';
import { kattisTitle, translateKattis } from './kattis/translate.ts';
import { translatePairs } from './pairs.ts';

/** The text of a problem.yaml and a cases.yaml. Judging in place reads the very text that importing writes. */
export interface Translated {
  problem: string;
  cases: string;
  notes: string[];
}

export function foreignTitle(dir: string): string | undefined {
  return foreignFormatOf(dir) === 'kattis' ? kattisTitle(dir) : undefined;
}

/** Translates a problem from another judge's format. Returns undefined if it is already in Umpire's. */
export function translate(dir: string, languages: Languages): Translated | undefined {
  const format = foreignFormatOf(dir);
  if (!format) return undefined;
  const { problem, cases, notes } = format === 'kattis' ? translateKattis(dir, languages) : translatePairs(dir);
  const options = { aliasDuplicateObjects: false, lineWidth: 0 };
  return { problem: stringify(problem, options), cases: stringify(cases, options), notes };
}
