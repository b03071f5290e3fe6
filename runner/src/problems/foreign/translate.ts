import { stringify } from 'yaml';
import type { Languages } from '../../languages/languages.ts';
import { foreignFormatOf } from '../folder.ts';
import { refuseContest } from './contest.ts';
import type { ForeignFormat } from './detect.ts';
import { kattisTitle, translateKattis } from './kattis/translate.ts';
import { refuseOther, translatePairsOrOther } from './other-formats.ts';
import { polygonTitle, translatePolygon } from './polygon/translate.ts';
import type { Translation } from './translation.ts';

/** The text of a problem.yaml and a cases.yaml. Judging in place reads the very text that importing writes. */
export interface Translated {
  problem: string;
  cases: string;
  notes: string[];
}

interface Reader {
  title?(dir: string): string | undefined;
  translate(dir: string, languages: Languages): Translation;
}

const READERS: Record<ForeignFormat, Reader> = {
  kattis: { title: kattisTitle, translate: translateKattis },
  polygon: { title: polygonTitle, translate: translatePolygon },
  pairs: { translate: translatePairsOrOther },
  other: { translate: refuseOther },
};

export function foreignTitle(dir: string): string | undefined {
  const format = foreignFormatOf(dir);
  return format && READERS[format].title?.(dir);
}

/** Translates a problem from another judge's format. Returns undefined if it is already in Umpire's. */
export function translate(dir: string, languages: Languages): Translated | undefined {
  refuseContest(dir);
  const format = foreignFormatOf(dir);
  if (!format) return undefined;
  const { problem, cases, notes } = READERS[format].translate(dir, languages);
  const options = { aliasDuplicateObjects: false, lineWidth: 0 };
  return { problem: stringify(problem, options), cases: stringify(cases, options), notes };
}
