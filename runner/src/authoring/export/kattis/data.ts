/** Writes the tree of cases as data/. */
import { bytesOf } from '../../../cases/inputs.ts';
import type { PreparedCase } from '../../../model/prepared.ts';

import { dataOf } from '../../../storage/content.ts';
import { yamlOf } from '../handout.ts';
import { type PackageDraft, safeName } from './draft.ts';
import type { Folder, Tree } from './tree.ts';

/** The format judges in the order of names, so each starts with its position. */
export function numbered(name: string, at: number, count: number): string {
  const position = String(at + 1).padStart(String(count).length, '0');
  return /^\d*$/.test(name) ? position : `${position}-${safeName(name).replaceAll('.', '_')}`;
}

/** Every folder states all its settings, because it would inherit any that it left out. */
function settingsOf(folder: Folder, isScoring: boolean): object {
  const { mode, breaks } = folder;
  const leaf = 'cases' in folder ? folder : undefined;
  return {
    ...(isScoring && {
      on_reject: breaks ? 'break' : 'continue',
      grader_flags: `${mode} first_error${breaks ? '' : ' accept_if_any_accepted'}`,
      accept_score: leaf?.worth,
    }),
    input_validator_flags: leaf?.inputFlags.join(' ') || undefined,
    output_validator_flags: leaf?.outputFlags.join(' ') || undefined,
  };
}

export function addData(
  { services, problem, files, links }: PackageDraft,
  { isScoring, sample, secret, scored }: Tree,
): void {
  const firstPaths = new Map<string, string>();
  const addCase = (stem: string, { given, expected, hint }: PreparedCase): void => {
    // problemtools warns of equal inputs unless they are links.
    const first = firstPaths.get(given.input.hash);
    if (first) links.set(`${stem}.in`, first);
    else files.set(`${stem}.in`, dataOf(services.cache, given.input));
    firstPaths.set(given.input.hash, first ?? `${stem}.in`);
    files.set(`${stem}.ans`, expected.output ? dataOf(services.cache, expected.output) : Buffer.alloc(0));
    if (hint) files.set(`${stem}.hint`, Buffer.from(`${hint}\n`));
  };
  const addFolder = (path: string, folder: Folder, more?: object): void => {
    const settings = { ...settingsOf(folder, isScoring), ...more };
    if (Object.values(settings).some((value) => value !== undefined))
      files.set(`${path}/testdata.yaml`, yamlOf(settings));
    if ('cases' in folder)
      for (const [at, item] of folder.cases.entries())
        addCase(`${path}/${numbered(item.name, at, folder.cases.length)}`, item);
    else
      for (const [at, inner] of folder.folders.entries())
        addFolder(`${path}/${numbered(inner.name, at, folder.folders.length)}`, inner);
  };
  // A range is inherited, and only the whole has one.
  const unbounded = isScoring ? { range: '0 inf' } : undefined;
  if (sample) addFolder('data/sample', sample, unbounded);
  addFolder('data/secret', secret, unbounded);
  if (isScoring) {
    const range = `0 ${Number(scored.reduce((sum, { points }) => sum + points, 0).toFixed(6))}`;
    files.set('data/testdata.yaml', yamlOf({ on_reject: 'continue', grader_flags: 'ignore_sample', range }));
  }
  for (const [at, file] of (problem.interactions ?? []).entries()) {
    const stem =
      sample && 'cases' in sample && sample.cases[at] && numbered(sample.cases[at].name, at, sample.cases.length);
    files.set(`data/sample/${stem || `dialogue-${at + 1}`}.interaction`, bytesOf(problem.dir, { file }));
  }
}
