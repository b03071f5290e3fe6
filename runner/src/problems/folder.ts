/** What the files in a problem's folder are called. */

import { readdirSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { naturalOrder } from '../model/units.ts';
import { isFile, isFolder, realPath, stampOf, statOrNothing } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { type ForeignFormat, otherFormatOf, polygonDescriptor } from './foreign/detect.ts';

export const MODULE_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
export const SOLUTIONS = 'solutions';
export const PROVIDED = 'provided';
export const STARTER = 'starter';

export function findYaml(dir: string, stem: string): string | undefined {
  return ['.yaml', '.yml'].map((extension) => join(dir, stem + extension)).find(isFile);
}

export function findModule(dir: string, stem: string): string | undefined {
  return MODULE_EXTENSIONS.map((extension) => stem + extension).find((name) => isFile(join(dir, name)));
}

/** The names in a folder, in natural order, without hidden ones. */
export function visibleNames(dir: string): string[] {
  return isFolder(dir)
    ? readdirSync(dir)
        .filter((name) => !/^(\.|__(?!\w+__\.py$))/.test(name))
        .sort(naturalOrder)
    : [];
}

/** The files under a folder, by their paths from it. Links are followed, but never in a circle. */
export function* eachFileUnder(dir: string, above: string[] = []): Generator<string> {
  const real = realPath(dir);
  if (above.includes(real)) return;
  for (const name of visibleNames(dir)) {
    if (!isFolder(join(dir, name))) yield name;
    else for (const path of eachFileUnder(join(dir, name), [...above, real])) yield `${name}/${path}`;
  }
}

export function filesUnder(dir: string): string[] {
  return [...eachFileUnder(dir)];
}

/** The files that are laid over every solution, by their paths in provided/. */
export function providedNames(dir: string): string[] {
  return filesUnder(join(dir, PROVIDED)).filter((name) => !/(^|\/)(Thumbs\.db|desktop\.ini)$|~$/i.test(name));
}

function holdsInputs(dir: string, depth: number): boolean {
  const names = visibleNames(dir);
  return (
    names.some((name) =>
      /^\d+\.a$|\.in(\.\w+)?$|^in(puts?)?([-_.]?\d+)?(\.txt)?$|[-_.\d]in(put)?[-_.]?\d*\.txt$/i.test(name),
    ) ||
    (depth > 0 && names.some((name) => name !== 'node_modules' && holdsInputs(join(dir, name), depth - 1)))
  );
}

/** Beside a problem.yaml, any of these marks a Kattis package even before it has data. */
const KATTIS_PARTS = [
  'submissions',
  'problem_statement',
  'input_validators',
  'input_format_validators',
  'output_validator',
  'output_validators',
  'generators/generators.yaml',
  'data/testdata.yaml',
];

function isKattisPackage(dir: string): boolean {
  if (['secret', 'sample'].some((name) => isFolder(join(dir, 'data', name)))) return true;
  return isFile(join(dir, 'problem.yaml')) && KATTIS_PARTS.some((name) => statOrNothing(join(dir, name)));
}

/** Undefined for a problem of Umpire's own, even one whose cases.yaml is missing or misnamed. */
export function foreignFormatOf(dir: string): ForeignFormat | undefined {
  const yamls = visibleNames(dir).filter((name) => /\.ya?ml(\.txt)?$/i.test(name));
  if (yamls.some((name) => /^cases\./i.test(name))) return undefined;
  if (isKattisPackage(dir)) return 'kattis';
  if (polygonDescriptor(dir)) return 'polygon';
  if (yamls.length === 0 && holdsInputs(dir, 2)) return 'pairs';
  return otherFormatOf(dir) && 'other';
}

export function isPackageZip(path: string): boolean {
  return /\.(zip|kpp)$/i.test(path) && isFile(path);
}

/** The id of the problem in a folder or a zip file. Polygon ends a zip file's name as in sum-7$linux. */
export function idAt(path: string): string {
  return (
    isPackageZip(path) ? parse(path).name.replace(/(?<=.)-\d+\$(linux|windows)$/, '') : basename(path)
  ).normalize();
}

/** Whether a folder was meant as a problem, even if its cases.yaml is missing. Others may hold shared code. */
export function looksLikeProblem(dir: string): boolean {
  return (
    isPackageZip(dir) ||
    visibleNames(dir).some((name) => /\.ya?ml(\.txt)?$|^statement|^solutions$/i.test(name)) ||
    (isFolder(dir) && foreignFormatOf(dir) !== undefined)
  );
}

/** Changes whenever one of the wanted files under the folder does. */
export function stampOfFolder(dir: string, wanted: (name: string) => boolean = () => true): string {
  return hashOf(
    filesUnder(dir)
      .filter(wanted)
      .map((name) => `${name} ${stampOf(join(dir, name))}`),
  );
}

/** Changes with any file that a problem's own programs may read as data. */
export function stampOfData(dir: string): string {
  return stampOfFolder(dir, (name) => !/^(solutions\/|statement\.|(cases|problem)\.ya?ml$)/.test(name));
}

/** BAPCtools keeps a contest's languages beside its packages. */
export const LANGUAGES_FILE = '../languages.yaml';
