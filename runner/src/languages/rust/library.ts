/** A Cargo package keeps its code in `lib.rs`, which `main.rs` uses as another crate. */
import { basename } from 'node:path';
import { type Attempt, type Build, TEMPORARY } from '../language.ts';
import { rustc } from './rustc.ts';

const LIBRARY = `${TEMPORARY}/libown.rlib`;
const FIRST_NAME_OF_A_PATH = /(?<![\w:])([a-z][a-z\d_]*)::|\bextern crate (\w+)/g;
const NOT_A_CRATE = /^(std|core|alloc|crate|self|super|[iuf]\d+|[iu]size|str|char|bool)$/;

/** Builds the library if there is one, and gives the options that offer it under each name that `main` may use. */
export async function buildLibrary(build: Build, edition: string): Promise<Attempt & { options: string[] }> {
  const root = build.sources.find((source) => basename(source) === 'lib.rs' && source !== build.main);
  const main = root ? build.read(build.main).toString() : '';
  if (!root || /\bmod lib;/.test(main)) return { ok: true, log: '', options: [] };
  const names = new Set(Array.from(main.matchAll(FIRST_NAME_OF_A_PATH), ([, used, named]) => used ?? named));
  // A name that the file imports or declares, such as `io`, is no crate.
  const isCrate = (name: string): boolean =>
    !NOT_A_CRATE.test(name) && !new RegExp(`(\\bmod |::|[{,]\\s*)${name}\\s*(::\\{\\s*self|[;,{}])`).test(main);
  const options = [...names].filter(isCrate).flatMap((name) => ['--extern', `${name}=${LIBRARY}`]);
  return { ...(await rustc(build, root, edition, ['--crate-type=rlib', '-o', LIBRARY], 'library')), options };
}
