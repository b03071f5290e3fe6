/** A package's example submissions. */
import { basename } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import type { Verdict } from '../../../model/verdict.ts';
import type { Package } from './package.ts';
import { languageOf } from './programs.ts';

const FAILURES: Verdict[] = ['WA', 'TLE', 'RE', 'MLE', 'OLE'];

/** The format has no verdict for memory: running out of it is a runtime error. */
const EXPECTED = new Map<string, Verdict[]>([
  ['accepted', ['AC']],
  ['wrong_answer', ['WA']],
  ['time_limit_exceeded', ['TLE']],
  ['run_time_error', ['RE', 'MLE']],
  ['brute_force', ['TLE', 'RE', 'MLE']],
  ['rejected', FAILURES],
  ['partially_accepted', FAILURES],
]);

/** The reference is run wherever the problem is used, so it should need a common toolchain. */
const REFERENCE_LANGUAGES = ['cpp', 'c', 'python', 'java'];

/** Finds the example submissions. With `givesScores`, one may be accepted on every case and still miss full marks. */
export function findSolutions(
  pack: Package,
  languages: Languages,
  givesScores: boolean,
): { reference?: string; solutions: Record<string, Verdict[]> } {
  const solutions: Record<string, Verdict[]> = {};
  const [unread, unbuilt]: string[][] = [[], []];
  const accepted: { path: string; rank: number }[] = [];
  for (const folder of pack.list('submissions')) {
    const name = basename(folder);
    const expected = EXPECTED.get(name);
    if (!expected) unread.push(folder);
    for (const path of expected ? pack.list(folder) : []) {
      const language = languageOf(pack, path, languages);
      if (!language || !expected) unbuilt.push(basename(path));
      else solutions[path] = givesScores && name === 'partially_accepted' ? ['AC', ...expected] : expected;
      if (language && name === 'accepted')
        accepted.push({ path, rank: [...REFERENCE_LANGUAGES, language].indexOf(language) });
    }
  }
  pack.leaveOut('verify goes by the standard folders of submissions/, and does not read', unread);
  pack.leaveOut('verify leaves out solutions that Umpire cannot build', unbuilt);
  return { reference: accepted.sort((a, b) => a.rank - b.rank)[0]?.path, solutions };
}
