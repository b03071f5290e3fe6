/** Code that the class did not write: what it was given, and what it is compared against. */

import { basename, join } from 'node:path';
import { kindOf } from '../../kinds/kinds.ts';
import type { Language } from '../../languages/language.ts';
import type { Languages } from '../../languages/languages.ts';
import { InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { CompileError } from '../../model/submission.ts';
import { filesUnder, PROVIDED, STARTER } from '../../problems/folder.ts';
import { readSource } from '../../sources/read.ts';
import { type Found, isZip } from '../../sources/walk.ts';
import { isFile, isFolder, realPath, shownPath } from '../../storage/files.ts';
import { type Matching, problemOf } from '../../submissions/collection.ts';
import { listDownload, type Scratch } from '../../submissions/download.ts';
import { type OpenClass, openClass } from '../../submissions/open-class.ts';
import { isWrittenIn, looseSolution, type Solution, type Sorted } from './solutions.ts';

function foundAt(path: string): Found {
  return { path: realPath(path), shown: shownPath(path), parts: [basename(path).normalize()], modifiedMs: 0 };
}

/** The file that an option names, unless that is a folder or a zip file. */
function looseFile(option: string, path: string): Found | undefined {
  if (!isFile(path) && !isFolder(path)) throw new InputError(`${option} ${path}: no such file or folder`);
  return isFile(path) && !isZip(path) ? foundAt(path) : undefined;
}

export async function readStarter(path: string, matching: Matching, scratch: Scratch): Promise<Found[]> {
  const { languages } = matching;
  const file = looseFile('--starter', path);
  const files = file ? [file] : (await listDownload(path, matching, scratch)).files;
  const sources = files.filter((one) => languages.all.some((language) => isWrittenIn(language, one, languages)));
  if (sources.length === 0) throw new InputError(`--starter ${path}: it holds no source in a known language`);
  return sources;
}

function readGiven(file: Found): string[] {
  try {
    return [readSource(file)];
  } catch (error) {
    // It is too large, and so is any solution that holds it.
    if (error instanceof CompileError) return [];
    throw new InputError((error as Error).message);
  }
}

/** All that a class was given in one language. */
export function givenIn(language: Language, starters: Found[], languages: Languages, problem?: Problem): string[] {
  const folders = problem ? [PROVIDED, STARTER].map((name) => join(problem.dir, name)) : [];
  const own = folders.flatMap((folder) => filesUnder(folder).map((name) => foundAt(join(folder, name))));
  const texts = [...own, ...starters].filter((file) => isWrittenIn(language, file, languages)).flatMap(readGiven);
  const outline = problem && kindOf(problem).starter?.(problem, language);
  return outline ? [outline, ...texts] : texts;
}

/** Nobody is marked on this work, so a source that cannot be placed is compared all the same. */
export async function readOutside(
  path: string,
  matching: Matching,
  scratch: Scratch,
  sort: (opened: OpenClass) => Sorted,
): Promise<Pick<Sorted, 'solutions' | 'skipped'>> {
  const file = looseFile('--against', path);
  const placed = (one: Solution): Solution => {
    const named = problemOf(one.files[0], matching);
    return { ...one, problem: one.problem ?? (named && matching.inPlay.includes(named) ? named : undefined) };
  };
  const { solutions, loose, skipped } = file
    ? { solutions: [], loose: looseSolution(file, matching.languages), skipped: [] }
    : sort(await openClass({ source: path }, matching, scratch));
  const taken = new Set(loose.map((one) => one.path));
  const left = skipped.filter((one) => !taken.has(one.path));
  if (solutions.length + loose.length === 0)
    left.push({ path: shownPath(path), reason: 'it holds no solution to a problem that counts' });
  return { solutions: [...solutions, ...loose.map(placed)], skipped: left };
}
