/** A problem's own solutions, and what problem.yaml expects of them. */
import { join, parse } from 'node:path';
import type * as z from 'zod';
import type { Languages } from '../languages/languages.ts';
import type { JurySolution } from '../model/jury.ts';
import { didYouMean } from '../model/suggest.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { expectationSchema, readExpectation } from './expectations.ts';
import { byName } from './fields.ts';
import { filesUnder, SOLUTIONS, visibleNames } from './folder.ts';
import { readProgramPath } from './tools.ts';
import type { YamlFile } from './yaml-file.ts';

export const solutionsSchema = byName(expectationSchema, 'a mapping from file names to verdicts').describe(
  'What verify expects of the files in solutions/. One that is not listed must be AC, and "skip" leaves one out. A name with "/" is a path in the problem’s folder.',
);

export function listSolutions(dir: string, languages: Languages): string[] {
  const folder = join(dir, SOLUTIONS);
  return visibleNames(folder).filter((name) => languages.ofFile(name) || isFolder(join(folder, name)));
}

export function readSolutions(
  file: YamlFile | undefined,
  dir: string,
  settings: { reference?: string[]; solutions?: z.output<typeof solutionsSchema> },
  languages: Languages,
): { reference?: string; solutions: JurySolution[]; mistakes: string[] } {
  const mistakes: string[] = [];

  const solutions = listSolutions(dir, languages);
  const references = solutions.filter((name) => parse(name).name.toLowerCase() === 'reference');
  if (references.length > 1) {
    mistakes.push(
      `${shownPath(join(dir, SOLUTIONS))}: only one file may be the reference, but there are ${references.join(' and ')}; delete or rename the others`,
    );
  }
  const paths = solutions.map((name) => `${SOLUTIONS}/${name}`);
  const named = file && settings.reference?.map((path) => readProgramPath(file, ['reference'], dir, path));
  const [reference, ...standIns]: (string | undefined)[] = named ?? references.map((name) => `${SOLUTIONS}/${name}`);
  const jury = new Map<string, JurySolution>();
  for (const path of [...paths, reference, ...standIns]) if (path) jury.set(path, { path, expected: ['AC'] });
  for (const [name, given] of Object.entries(settings.solutions ?? {})) {
    if (!file) break;
    const place = ['solutions', name];
    if (!name.includes('/') && !solutions.includes(name)) {
      file.complain(place, `solutions/ has no such solution${didYouMean(name, solutions)}`);
      continue;
    }
    const path = name.includes('/') ? readProgramPath(file, place, dir, name) : `${SOLUTIONS}/${name}`;
    if (given === 'skip') {
      if (path === reference) file.complain(place, 'the reference cannot be skipped');
      jury.delete(path);
      continue;
    }
    const solution = { path, ...readExpectation(given, path === reference) };
    const { language, entry } = solution;
    const ids = languages.all.map(({ id }) => id);
    if (language !== undefined && !ids.includes(language))
      file.complain([...place, 'language'], `there is no language "${language}"; there are ${ids.join(', ')}`);
    if (entry !== undefined && !(isFolder(join(dir, path)) && filesUnder(join(dir, path)).includes(entry)))
      file.complain([...place, 'entry'], `${path} is not a folder with a file "${entry}"`);
    jury.set(path, solution);
  }

  for (const solution of jury.values()) if (standIns.includes(solution.path)) solution.standsIn = true;
  return { reference, solutions: [...jury.values()], mistakes };
}
