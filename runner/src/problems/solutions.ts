/** A problem's own solutions, and what problem.yaml expects of them. */
import { join, parse } from 'node:path';
import type * as z from 'zod';
import type { Languages } from '../languages/languages.ts';
import type { JurySolution } from '../model/jury.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Verdict } from '../model/verdict.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { byName, listOf, oneOf } from './fields.ts';
import { SOLUTIONS, visibleNames } from './folder.ts';
import { readProgramPath } from './tools.ts';
import type { YamlFile } from './yaml-file.ts';

const EXPECTABLE = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE'] as const;

export const solutionsSchema = byName(
  listOf(oneOf(EXPECTABLE), `one or more of ${EXPECTABLE.join(', ')}`),
  'a mapping from file names to verdicts',
).describe(
  'What verify expects of the files in solutions/. One that is not listed must be AC. A name with "/" is a path in the problem’s folder.',
);

function listSolutions(dir: string, languages: Languages): string[] {
  const folder = join(dir, SOLUTIONS);
  return visibleNames(folder).filter((name) => languages.ofFile(name) || isFolder(join(folder, name)));
}

export function readSolutions(
  file: YamlFile | undefined,
  dir: string,
  settings: { reference?: string; solutions?: z.output<typeof solutionsSchema> },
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
  const expectations = new Map<string, Verdict[]>(solutions.map((name) => [`${SOLUTIONS}/${name}`, ['AC']]));
  const reference =
    file && settings.reference
      ? readProgramPath(file, ['reference'], dir, settings.reference)
      : references.map((name) => `${SOLUTIONS}/${name}`).at(0);
  if (reference) expectations.set(reference, ['AC']);
  for (const [name, expected] of Object.entries(settings.solutions ?? {})) {
    if (file && name.includes('/')) expectations.set(readProgramPath(file, ['solutions', name], dir, name), expected);
    else if (solutions.includes(name)) expectations.set(`${SOLUTIONS}/${name}`, expected);
    else file?.complain(['solutions', name], `solutions/ has no such solution${didYouMean(name, solutions)}`);
  }

  return { reference, solutions: [...expectations].map(([path, expected]) => ({ path, expected })), mistakes };
}
