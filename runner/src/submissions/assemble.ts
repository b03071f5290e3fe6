/** Sorts the files of one author into solutions. */
import { join, normalize } from 'node:path';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { memo } from '../storage/memo.ts';
import { helpersOf } from './helpers.ts';
import { type ProblemIndex, stemOf } from './names.ts';
import { isSourceOf, languagesOf, readSource } from './sources.ts';
import { type Found, nameOf, shownAt } from './walk.ts';

/** Files that make one program. */
export interface Bundle {
  /** Those that its names point to: none, one, or several that tie. */
  problems: string[];
  language: Language;
  files: Found[];
  /** Absent where a whole folder was handed in. */
  main?: Found;
  shown: string;
}

function folderOf({ parts }: Found): string {
  return parts.slice(0, -1).join('/');
}

/** A folder named for a problem is one solution in each language that it has. */
export function bundleFolder(files: Found[], problems: string[], shownFolder: string, languages: Languages): Bundle[] {
  return languagesOf(files, languages).map((language) => {
    const own = files.filter((file) => isSourceOf(language, nameOf(file)));
    return { problems, language, files: own, shown: own.length === 1 ? own[0].shown : shownFolder };
  });
}

function textOrNothing(file: Found): string {
  try {
    return readSource(file);
  } catch {
    // Judging it will say why.
    return '';
  }
}

/** Each loose file is a solution, unless it is named for no problem and another one uses it. */
function bundleLoose(files: Found[], problemsOf: (file: Found) => string[], languages: Languages): Bundle[] {
  const texts = new Map<Found, string>();
  const read = (file: Found): string => memo(texts, file, () => textOrNothing(file));
  const bundles = files.flatMap((main): Bundle[] => {
    const language = languages.ofFile(nameOf(main));
    if (!language) return [];
    const others = files.filter((file) => file !== main && isSourceOf(language, nameOf(file)));
    const lookUp = (from: Found, name: string): Found[] => {
      const wanted = [name, stemOf(name)].flatMap((stem) => [
        normalize(join(folderOf(from), stem)),
        join(folderOf(main), stem, '__init__'),
      ]);
      return others.filter(({ parts }) => wanted.includes(stemOf(parts.join('/'))));
    };
    const helpers = others.length > 0 ? helpersOf(main, read, lookUp) : [];
    const beside = others.filter((file) => folderOf(file) === folderOf(main) && languages.ofFile(nameOf(file)));
    const starts = (file: Found): boolean =>
      problemsOf(file).length > 0 || language.entryHint?.test(read(file)) === true;
    const isOnlyStart = language.entryHint !== undefined && beside.length > 0 && starts(main) && !beside.some(starts);
    const linked = isOnlyStart ? beside.flatMap((file) => [file, ...helpersOf(file, read, lookUp)]) : [];
    return [
      {
        problems: problemsOf(main),
        language,
        files: [...new Set([main, ...helpers, ...linked])],
        main,
        shown: main.shown,
      },
    ];
  });
  const isUsedBy = (user: Bundle, { main }: Bundle): boolean =>
    user.main !== main && user.files.includes(main as Found);
  // A test imports the solution, and not the other way round.
  const isTest = ({ main, problems }: Bundle): boolean =>
    problems.length === 0 && /^test[_A-Z]|(_test|Tests?|\.test|\.spec)\./.test(nameOf(main as Found));
  const users = bundles.every(isTest) ? bundles : bundles.filter((bundle) => !isTest(bundle));
  return users.filter(
    (bundle) => bundle.problems.length > 0 || !users.some((user) => isUsedBy(user, bundle) && !isUsedBy(bundle, user)),
  );
}

/** `files` have their parts from the author's own folder down. Files that are in no bundle are the caller's to list. */
export function assemble(files: Found[], index: ProblemIndex, languages: Languages): Bundle[] {
  const known = new Map<Found, string[]>();
  const problemsOf = (file: Found): string[] =>
    memo(known, file, () => (file.problem ? [file.problem] : index.ofPath(file.parts)));
  const folders = new Map<string, { files: Found[]; problems: string[]; shown: string }>();
  const loose: Found[] = [];
  for (const file of files) {
    const problems = problemsOf(file);
    const namesIt = (name: string): boolean => index.matches(name).some(({ problem }) => problem === problems[0]);
    const depth = problems.length === 1 ? file.parts.slice(0, -1).findIndex(namesIt) + 1 : 0;
    // A zip file in a solution's folder is another copy of it, not a part.
    const folder = shownAt(file, depth);
    const shown = file.archive?.startsWith(`${folder}/`) ? file.archive : folder;
    const key = `${problems[0]}/${shown}`;
    (depth === 0 ? loose : memo(folders, key, () => ({ files: [], problems, shown })).files).push(file);
  }
  const whole = [...folders.values()].flatMap(({ files: inside, problems, shown }) =>
    bundleFolder(inside, problems, shown, languages),
  );
  return [...whole, ...bundleLoose(loose, problemsOf, languages)];
}
