/** Gathers the files that go into a build with a problem's suites. */
import { basename, posix, resolve } from 'node:path';
import { leavesOf } from '../model/case.ts';
import { InputError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { Suites } from '../model/prepared.ts';
import { isTextOrFile, type Problem, type TextOrFile } from '../model/problem.ts';
import { formatBytes } from '../model/units.ts';
import { filesUnder, PROVIDED, SOLUTIONS } from '../problems/folder.ts';
import type { Services } from '../programs/services.ts';
import { storeContent } from '../storage/content.ts';
import { isFolder, shownPath, statOrNothing } from '../storage/files.ts';
import { bytesOf } from './inputs.ts';

const TESTS = 'tests';
const MAX_BYTES = 64 * MB;

function topOf(path: string): string {
  return posix.normalize(path).split('/')[0];
}

export function readSuites(
  { cache }: Services,
  { dir, groups, reference = '', layout = [] }: Problem,
): Suites | undefined {
  const specs = groups.flatMap(({ cases }) => cases);
  const suites = specs.flatMap(({ suite }) => suite ?? []);
  if (suites.length === 0) return undefined;

  // A solution can read all that is in its build, so other cases' data and the problem's solutions stay out.
  const caseData = leavesOf<TextOrFile>(specs, isTextOrFile).flatMap((data) => ('file' in data ? data.file : []));
  const secrets = new Set([...caseData, reference].map(posix.normalize));
  const isWhole = (top: string): boolean =>
    isFolder(resolve(dir, top)) &&
    !['', '.', '..', SOLUTIONS, PROVIDED].includes(top) &&
    (top === TESTS || top !== topOf(reference));
  const origins = new Map<string, string>();
  for (const top of new Set([TESTS, ...suites.map(topOf)].filter(isWhole)))
    for (const name of filesUnder(resolve(dir, top)).map((path) => `${top}/${path}`))
      if (!secrets.has(name) && !name.startsWith(`${reference}/`)) origins.set(name.normalize(), name);
  const places: Suites['places'] = {};
  for (const suite of suites) {
    places[suite] = (isWhole(topOf(suite)) ? posix.normalize(suite) : `${TESTS}/${basename(suite)}`).normalize();
    if (!isFolder(resolve(dir, suite))) origins.set(places[suite], suite);
    else if (!isWhole(topOf(suite)))
      throw new InputError(
        `${shownPath(resolve(dir, suite))}: a folder of suites must be one of its own, such as tests/`,
      );
  }

  const size = [...origins.values()].reduce((sum, file) => sum + (statOrNothing(resolve(dir, file))?.size ?? 0), 0);
  if (size > MAX_BYTES)
    throw new InputError(
      `${shownPath(resolve(dir, topOf(suites[0])))}: what lies with a suite is copied into every build, so it may be at most ${formatBytes(MAX_BYTES)}`,
    );
  const files = [...origins].map(([name, file]) => [name, storeContent(cache, bytesOf(dir, { file }))]);
  return { files: Object.fromEntries(files), places, layout };
}
