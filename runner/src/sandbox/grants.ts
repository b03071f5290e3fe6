import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, realPath, statOrNothing } from '../storage/files.ts';

/** What any program needs in order to start. */
export const RUN_PATHS = [
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/usr/local/lib',
  '/etc/ld.so.cache',
  '/usr/share/zoneinfo',
  '/dev/urandom',
  '/dev/random',
  '/dev/zero',
];

/** What compilers need besides. */
export const BUILD_PATHS = [
  ...RUN_PATHS,
  '/bin',
  '/usr/bin',
  '/usr/include',
  '/usr/libexec',
  '/usr/local/bin',
  '/usr/local/include',
  '/usr/local/libexec',
];

/** Resolved by the program itself, not by us. */
export const OWN_PROCESS = '/proc/self';
/** The address sanitizer finds the stack here. */
export const OWN_MAPPINGS: string = `${OWN_PROCESS}/maps`;

function entriesOf(folder: string): string[] {
  try {
    // A link needs no grant of its own, and must not get one: that would be a grant of wherever it leads.
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isSymbolicLink())
      .map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/** Landlock only grants, so a folder with something hidden inside is granted as everything beside the way to it. */
function around(path: string, hidden: string[]): string[] {
  if (hidden.includes(path)) return [];
  const inside = hidden.filter((secret) => isWithin(secret, path));
  return inside.length === 0 ? [path] : entriesOf(path).flatMap((entry) => around(entry, inside));
}

/** Grants for the wanted paths that reach nothing hidden. A wanted path inside a hidden one is still granted. */
export function grantsFor(wanted: string[], hidden: string[]): string[] {
  const real = wanted.filter((path) => path !== OWN_PROCESS && statOrNothing(path)).map(realPath);
  const granted = [...new Set(real.flatMap((path) => around(path, hidden)))];
  const folders = real.filter((path) => granted.includes(path));
  const needed = granted.filter((path) => !folders.some((folder) => folder !== path && isWithin(path, folder)));
  return wanted.includes(OWN_PROCESS) ? [...needed, OWN_PROCESS] : needed;
}
