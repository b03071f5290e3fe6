/** How a package has its solutions built and run: `languages`, `include/`, constants and `allow_file_writing`. */
import { basename, extname } from 'node:path';
import type { Language } from '../../../languages/language.ts';
import type { Languages } from '../../../languages/languages.ts';
import { EVERY_LANGUAGE } from '../../included.ts';
import type { Settings } from '../../problem-schema.ts';
import { GENERATORS } from './generated.ts';
import { METADATA } from './metadata.ts';
import type { Package } from './package.ts';
import { filesOf } from './programs.ts';
import { isLegacyDialect, type Metadata } from './schemas.ts';

/** The format's codes for a language, the plainest first, where they are not just its id. */
const PYTHON = ['python3', 'python3numpy', 'python'];
const CODES: Record<string, string[]> = {
  c: ['c', 'cgmp'],
  cpp: ['cpp', 'cppgmp'],
  java: ['java', 'javaalgs4'],
  python: PYTHON,
  pypy: ['pypy', ...PYTHON],
};
const MAIN = /^(main|__main__)\./i;
const STARTS_PROCESSES = /\bv?fork *\(|\b(subprocess|multiprocessing|ProcessBuilder|child_process)\b/;

function codesOf({ id }: Language): string[] {
  return Object.hasOwn(CODES, id) ? CODES[id] : [id];
}

function allowedLanguages(pack: Package, { languages: codes = [] }: Metadata, { all }: Languages): Language[] {
  if (codes.length === 0 || codes.includes('all')) return all;
  const allowed = all.filter((language) => codesOf(language).some((code) => codes.includes(code)));
  if (allowed.length === 0) pack.refuse(METADATA, `any of this problem’s languages (${codes.join(', ')})`);
  pack.leaveOut(
    'of the languages that it allows, Umpire lacks',
    codes.filter((code) => !all.some((language) => codesOf(language).includes(code))),
  );
  return allowed;
}

/** An included source that is called `main` starts the program, in place of the solution. */
function mainOf(pack: Package, language: Language, folders: string[]): string | undefined {
  const names = folders.flatMap((folder) => filesOf(pack, folder).map((path) => path.slice(folder.length + 1)));
  return names.find((name) => MAIN.test(basename(name)) && language.extensions.includes(extname(name).toLowerCase()));
}

function unlessEmpty<T>(entries: [string, T | undefined][]): Record<string, T> | undefined {
  const given = entries.filter((entry): entry is [string, T] => entry[1] !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function buildSettingsOf(pack: Package, metadata: Metadata, languages: Languages): Settings {
  const allowed = allowedLanguages(pack, metadata, languages);
  const folderOf = (codes: string[]): string | undefined =>
    codes.map((code) => `include/${code}`).find((folder) => pack.list(folder).length > 0);
  const common = folderOf([EVERY_LANGUAGE]);
  const own = allowed.map((language) => ({ language, folder: folderOf(codesOf(language)) }));
  const include = unlessEmpty([
    [EVERY_LANGUAGE, common],
    ...own.map(({ language, folder }): [string, string | undefined] => [language.id, folder]),
  ]);
  const main = unlessEmpty(
    own.map(({ language, folder }) => [language.id, mainOf(pack, language, [folder ?? [], common ?? []].flat())]),
  );
  const forking = Object.values(include ?? {})
    .flatMap((folder) => filesOf(pack, folder))
    .filter((path) => languages.ofFile(path) || /\.(h|hpp)$/.test(path))
    .filter((path) => STARTS_PROCESSES.test(pack.text(path) ?? ''));
  pack.leaveOut('solutions may start processes, since these included files do', forking);
  const constants = unlessEmpty(Object.entries(pack.constants));
  return {
    // Left out beside `main`, it would allow only the languages that have one.
    languages: main || allowed !== languages.all ? allowed.map(({ id }) => id) : undefined,
    include,
    main,
    processes: forking.length > 0 || undefined,
    // problemtools lets the solutions of a legacy package write, though the later dialects forbid it by default.
    scratch: (metadata.allow_file_writing ?? isLegacyDialect(metadata)) || undefined,
    constants,
    // The format fills them in there too, but BAPCtools does not.
    constantsInSolutions: constants && pack.has(GENERATORS) ? false : undefined,
  };
}
