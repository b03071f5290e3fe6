/** What a problem offers a student: the languages that can be judged, starter code, and the provided files. */
import { join } from 'node:path';
import { kindOf } from '../kinds/kinds.ts';
import { canJudge, casesByVariant } from '../kinds/solution.ts';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { faultOfNames, MAX_FILES, MAX_TEXT_BYTES } from '../model/file-names.ts';
import type { Problem } from '../model/problem.ts';
import type { SourceFile } from '../model/submission.ts';
import { filesUnder, PROVIDED, providedNames, STARTER } from '../problems/folder.ts';
import { providedFor } from '../programs/provided.ts';
import { isAnySource, isSourceOf } from '../sources/read.ts';
import { readRegularFile, statOrNothing } from '../storage/files.ts';
import { textIn } from '../storage/text.ts';
import { whyUncheckable } from '../syntax/rules/support.ts';
import type { App } from './app.ts';

export interface OfferedFile {
  path: string;
  bytes: number;
  /** Unless it is binary, or too large to be shown. */
  text?: string;
}

/** Those in which every case can run, and every rule can be checked. */
export async function languagesFor({ engine, languages: installed }: App, problem: Problem): Promise<Language[]> {
  const { languages } = engine;
  let able = languages.all.filter(
    (language) =>
      installed.includes(language.id) && !problem.sourceRules?.some((rule) => whyUncheckable(rule, language)),
  );
  for (const { variant, cases } of casesByVariant(problem).values()) {
    const kind = kindOf(problem, variant);
    const fitting = (await kind.languagesOf?.(cases, problem, languages)) ?? able;
    able = able.filter((language) => fitting.includes(language) && canJudge(kind, problem, language));
  }
  return able;
}

/** Texts are read until they fill the size of one solution. */
function readFolder(folder: string, paths: string[]): OfferedFile[] {
  let room = MAX_TEXT_BYTES;
  return paths.flatMap((path): OfferedFile[] => {
    const stats = statOrNothing(join(folder, path));
    if (!stats?.isFile()) return [];
    const text = stats.size <= room ? textIn(readRegularFile(join(folder, path), MAX_TEXT_BYTES)) : undefined;
    if (text !== undefined) room -= stats.size;
    return [{ path, bytes: stats.size, text }];
  });
}

export function providedFiles({ dir, providedDir }: Problem): OfferedFile[] {
  return providedDir ? readFolder(join(dir, PROVIDED), providedNames(dir)) : [];
}

export function starterFolder({ dir }: Problem): OfferedFile[] {
  return readFolder(join(dir, STARTER), filesUnder(join(dir, STARTER)));
}

/** The files that belong to a language, by the names that its solutions know them by. */
export function filesFor(
  files: OfferedFile[],
  language: Language,
  languages: Languages,
): (OfferedFile & { name: string })[] {
  const byPath = Object.fromEntries(files.map((file) => [file.path.normalize(), file]));
  return Object.entries(providedFor(byPath, language, languages))
    .filter(([name]) => isSourceOf(language, name) || !isAnySource(name, languages))
    .map(([name, file]) => ({ ...file, name }));
}

/** The teacher's starter files, or else a function's outline, or else empty files under the names that tests expect. */
export function starterFiles(
  problem: Problem,
  folder: OfferedFile[],
  provided: { name: string }[],
  language: Language,
  languages: Languages,
): SourceFile[] {
  const isProgram = ({ name }: SourceFile): boolean => language.extensions.some((end) => name.endsWith(end));
  const own = filesFor(folder, language, languages).flatMap(({ name, text }) =>
    text === undefined ? [] : [{ name, text }],
  );
  const named = (problem.layout ?? []).filter((name) => isSourceOf(language, name)).map((name) => ({ name, text: '' }));
  const text = kindOf(problem).starter?.(problem, language) ?? '';
  const usable = [own, text ? [] : named]
    .map((files) => files.filter(({ name }) => !faultOfNames([name]) && !provided.some((file) => file.name === name)))
    .map((files) => files.toSorted((a, b) => Number(isProgram(b)) - Number(isProgram(a))).slice(0, MAX_FILES));
  return usable.find((files) => files.some(isProgram)) ?? [{ name: `solution${language.extensions[0]}`, text }];
}
