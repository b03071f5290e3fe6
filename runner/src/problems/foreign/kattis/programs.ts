/** A package's validators and example submissions. */
import { basename, join } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import type { Verdict } from '../../../model/verdict.ts';
import { isFolder } from '../../../storage/files.ts';
import { filesUnder } from '../../folder.ts';
import type { Package } from './package.ts';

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

export function filesOf(pack: Package, path: string): string[] {
  const at = join(pack.dir, path);
  return isFolder(at) ? filesUnder(at).map((name) => `${path}/${name}`) : [path].filter((name) => pack.has(name));
}

/** The program's language, or undefined if Umpire cannot build it. */
function languageOf(pack: Package, path: string, languages: Languages): string | undefined {
  if (['build', 'run'].some((script) => pack.has(`${path}/${script}`))) return undefined;
  const files = filesOf(pack, path);
  if (files.some((file) => file.endsWith('.py') && /^#!.*python2/.test(pack.text(file) ?? ''))) return undefined;
  const ids = new Set(files.flatMap((file) => languages.ofFile(file)?.id ?? []));
  return ids.size === 1 ? [...ids][0] : undefined;
}

export function findOutputValidator(pack: Package, languages: Languages): string | undefined {
  const inside = pack.list('output_validator');
  const isWrapped = inside.length === 1 && isFolder(join(pack.dir, inside[0]));
  const listed = pack.list('output_validators').filter((path) => !/\.(h|hpp|md|txt)$/.test(path));
  const [program, ...others] = inside.length > 0 ? [isWrapped ? inside[0] : 'output_validator'] : listed;
  if (others.length > 0) pack.refuse('output_validators', 'several output validators');
  if (program && !languageOf(pack, program, languages))
    pack.refuse(program, 'an output validator with a build or run script, or in this language');
  return program;
}

export function findInputValidators(pack: Package, languages: Languages): string[] {
  const all = ['input_validators', 'input_format_validators'].flatMap((folder) => pack.list(folder));
  const usable = all.filter((path) => languageOf(pack, path, languages));
  pack.leaveOut(
    'input validators that Umpire cannot build are not run',
    all.filter((path) => !usable.includes(path) && !/\.(h|hpp|md)$/.test(path)),
  );
  return usable;
}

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
