/** Practice sites add and remove a function's imports of the standard library, so their solutions rely on it. */
import type { Edit, Outline } from './outline.ts';

/** For the names that several packages have. */
const PREFERRED = ['math/rand', 'text/scanner', 'text/template'];

function nameOf(path: string): string {
  return path.replace(/\/v\d+$/, '').replace(/.*\//, '');
}

/** The packages that a file uses without importing them. `declared` are its package's own names. */
export function missingImports({ imports, qualifiers }: Outline, declared: string[], standard: string[]): string[] {
  const known = [...declared, ...imports.map(({ path, alias }) => alias.text || nameOf(path))];
  return qualifiers
    .filter((name) => !known.includes(name))
    .flatMap((name) => [...PREFERRED, ...standard].find((path) => nameOf(path) === name) ?? []);
}

export function blankUnusedImports({ imports, qualifiers }: Outline, standard: string[]): Edit[] {
  return imports
    .filter(({ path, alias }) => standard.includes(path) && alias.text !== '.')
    .filter(({ path, alias }) => !qualifiers.includes(alias.text || nameOf(path)))
    .map(({ alias }) => [alias, ' _ ']);
}
