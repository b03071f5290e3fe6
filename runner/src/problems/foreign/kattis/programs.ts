/** A package's validators. */
import { basename, join } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import { isScripted } from '../../../programs/scripts.ts';
import { isFolder } from '../../../storage/files.ts';
import { filesUnder } from '../../folder.ts';
import { type Package, SET_ASIDE } from './package.ts';
import { isLegacyDialect, type Metadata } from './schemas.ts';

export const PYTHON_2 = /^#!.*(python|pypy)2/;

/** The files of a program or a folder, or the one file at the path. */
export function filesOf(pack: Package, path: string): string[] {
  const at = join(pack.dir, path);
  return isFolder(at)
    ? filesUnder(at)
        .filter((name) => !SET_ASIDE.test(basename(name)))
        .map((name) => `${path}/${name}`)
    : [path].filter((name) => pack.has(name));
}

/** The program's language, or undefined if Umpire cannot build it. */
export function languageOf(pack: Package, path: string, languages: Languages): string | undefined {
  if (['build', 'run'].some((script) => pack.has(`${path}/${script}`))) return undefined;
  const files = filesOf(pack, path);
  if (files.some((file) => file.endsWith('.py') && PYTHON_2.test(pack.text(file) ?? ''))) return undefined;
  const ids = new Set(files.flatMap((file) => languages.ofFile(file)?.id ?? []));
  return ids.size === 1 ? [...ids][0] : undefined;
}

/** Where problemtools finds as many files of two languages in a folder, it prefers them in this order. */
export const PREFERRED = ['cpp', 'c', 'python', 'java'];

/** A validator as the package names it, and as problem.yaml does. */
export interface Validator {
  path: string;
  program: string;
}

/**
 * What to name as a validator's program, or undefined if Umpire cannot build it. A folder with several languages is in
 * the one that has the most files, and is then named by the file that starts it.
 */
export function programOf(pack: Package, path: string, languages: Languages): string | undefined {
  if (isScripted(join(pack.dir, path), languages) || languageOf(pack, path, languages)) return path;
  const files = filesOf(pack, path);
  const [most, ...others] = languages.all
    .map((language) => ({ language, own: files.filter((file) => languages.ofFile(file) === language) }))
    .filter(({ own }) => own.length > 0)
    .map((found) => ({ ...found, rank: [...PREFERRED, found.language.id].indexOf(found.language.id) }))
    .sort((a, b) => b.own.length - a.own.length || a.rank - b.rank);
  if (others.length === 0) return undefined;
  const named = most.own.filter((file) => /^(main|__main__)\./i.test(basename(file)));
  const starting = most.own.filter((file) => (pack.text(file) ?? '').search(most.language.conventions.starts) >= 0);
  const [entry] = [most.own, named, starting].find(({ length }) => length === 1) ?? [];
  return entry && languageOf(pack, entry, languages) && entry;
}

/** What lies among validators without being one. */
const NO_PROGRAM = /\.(h|hh|hpp|md|txt|ya?ml|in|out|ans|o|class|pyc)$|\/(README|LICENSE|Makefile)$/i;

function programsIn(pack: Package, folder: string): string[] {
  return pack.list(folder).filter((path) => filesOf(pack, path).some((file) => !NO_PROGRAM.test(file)));
}

/** A legacy package's output validator counts only if problem.yaml asks for one. Of several, problemtools uses the first. */
export function findOutputValidator(pack: Package, metadata: Metadata, languages: Languages): string | undefined {
  const inside = programsIn(pack, 'output_validator');
  const isWrapped = inside.length === 1 && isFolder(join(pack.dir, inside[0]));
  const all = inside.length > 0 ? [isWrapped ? inside[0] : 'output_validator'] : programsIn(pack, 'output_validators');
  const kinds = [...(metadata.type ?? []), ...(metadata.validation ?? [])];
  const isNeeded = ['custom', 'interactive', 'multi-pass'].some((kind) => kinds.includes(kind));
  if (isNeeded && all.length === 0) pack.complain('problem.yaml', 'the package has no output validator, but needs one');
  // No legacy package has an output_validator/, so one that does has only left its version out.
  if (isLegacyDialect(metadata) && !isNeeded && (inside.length === 0 || metadata.validation)) {
    pack.leaveOut(
      'problem.yaml has no "validation: custom", so outputs are compared by the default validator, not',
      all,
    );
    return undefined;
  }
  const [path, ...others] = all.filter((one) => !/\.(ctd|viva)$/.test(one));
  pack.leaveOut(`of several output validators only ${path} is used, as in problemtools, and not`, others);
  const program = path && programOf(pack, path, languages);
  if (all.length > 0 && !program) pack.refuse(path ?? all[0], 'an output validator in this language');
  return program;
}

export function findInputValidators(pack: Package, languages: Languages): Validator[] {
  const all = ['input_validators', 'input_format_validators'].flatMap((folder) => programsIn(pack, folder));
  return all.flatMap((path) => {
    const program = programOf(pack, path, languages);
    if (!program) pack.leaveOut('input validators that Umpire cannot build are not run', [path]);
    return program ? [{ path, program }] : [];
  });
}
