/** A package's validators. */
import { join } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import { isFolder } from '../../../storage/files.ts';
import { filesUnder } from '../../folder.ts';
import type { Package } from './package.ts';

export function filesOf(pack: Package, path: string): string[] {
  const at = join(pack.dir, path);
  return isFolder(at) ? filesUnder(at).map((name) => `${path}/${name}`) : [path].filter((name) => pack.has(name));
}

/** The program's language, or undefined if Umpire cannot build it. */
export function languageOf(pack: Package, path: string, languages: Languages): string | undefined {
  if (['build', 'run'].some((script) => pack.has(`${path}/${script}`))) return undefined;
  const files = filesOf(pack, path);
  if (files.some((file) => file.endsWith('.py') && /^#!.*python2/.test(pack.text(file) ?? ''))) return undefined;
  const ids = new Set(files.flatMap((file) => languages.ofFile(file)?.id ?? []));
  return ids.size === 1 ? [...ids][0] : undefined;
}

export function findOutputValidator(pack: Package, languages: Languages): string | undefined {
  const inside = pack.list('output_validator');
  const isWrapped = inside.length === 1 && isFolder(join(pack.dir, inside[0]));
  const listed = pack.list('output_validators').filter((path) => !/\.(h|hpp|md|txt)$/.test(path));
  const [program, ...others] = inside.length > 0 ? [isWrapped ? inside[0] : 'output_validator'] : listed;
  if (others.length > 0) pack.refuse('output_validators', 'several output validators');
  if (program && !languageOf(pack, program, languages))
    pack.refuse(program, 'an output validator with a build or run script, or in this language');
  return program;
}

export function findInputValidators(pack: Package, languages: Languages): string[] {
  const all = ['input_validators', 'input_format_validators'].flatMap((folder) => pack.list(folder));
  const usable = all.filter((path) => languageOf(pack, path, languages));
  pack.leaveOut(
    'input validators that Umpire cannot build are not run',
    all.filter((path) => !usable.includes(path) && !/\.(h|hpp|md)$/.test(path)),
  );
  return usable;
}
