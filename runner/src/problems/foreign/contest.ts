/** A folder that holds several problems, such as a contest's archive. */
import { join, relative } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { listed } from '../../model/lists.ts';
import { counted } from '../../model/units.ts';
import { isFolder, shownPath } from '../../storage/files.ts';
import { findYaml, foreignFormatOf, isPackageZip, visibleNames } from '../folder.ts';

const MAX_DEPTH = 3;
/** The tools that many archives share bring example problems of their own. */
const NOT_SEARCHED = ['testdata_tools', 'node_modules'];

/** Plain case files do not count, as one problem may keep those in several folders. */
function isPackage(dir: string): boolean {
  const format = foreignFormatOf(dir);
  return format ? format !== 'pairs' : findYaml(dir, 'cases') !== undefined;
}

function search(dir: string, depth: number): string[] {
  if (isPackage(dir)) return [dir];
  const paths = visibleNames(dir)
    .filter((name) => depth > 0 && !NOT_SEARCHED.includes(name))
    .map((name) => join(dir, name));
  return paths.filter(isFolder).flatMap((path) => search(path, depth - 1));
}

/** The packages below a folder that is no problem itself, or else its zip files. */
export function problemsWithin(dir: string): string[] {
  if (isPackage(dir) || findYaml(dir, 'problem')) return [];
  // Case files in a format that is not read are judged as plain ones, with a warning.
  const isPlain = foreignFormatOf(dir) === 'pairs';
  const folders = search(dir, MAX_DEPTH).filter((path) => !isPlain || foreignFormatOf(path) !== 'other');
  if (folders.length > 0 || foreignFormatOf(dir)) return folders;
  return visibleNames(dir)
    .map((name) => join(dir, name))
    .filter(isPackageZip);
}

/** Otherwise the cases of all its problems would be read as those of one. */
export function refuseContest(dir: string): void {
  const names = problemsWithin(dir).map((path) => relative(dir, path));
  if (names.length === 0) return;
  throw new InputError(
    `${shownPath(dir)}: this is no problem, but holds ${counted(names.length, 'problem')} (${listed(names, 5)}); "umpire import" takes them all`,
  );
}
