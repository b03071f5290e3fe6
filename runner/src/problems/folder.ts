/** What the files in a problem's folder are called. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { naturalOrder } from '../model/units.ts';
import { isFile, isFolder } from '../storage/files.ts';

export const MODULE_EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
export const SOLUTIONS = 'solutions';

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
        .filter((name) => !/^(\.|__)/.test(name))
        .sort(naturalOrder)
    : [];
}

/** Whether a folder was meant as a problem, even if its cases.yaml is missing. Others may hold shared code. */
export function looksLikeProblem(dir: string): boolean {
  return visibleNames(dir).some((name) => /\.ya?ml(\.txt)?$|^statement|^solutions$/i.test(name));
}
