import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

function findRoot(dir: string): string {
  return existsSync(join(dir, 'package.json')) ? dir : findRoot(dirname(dir));
}

/** The folder that Umpire itself is installed in. */
export const INSTALL_DIR: string = findRoot(dirname(import.meta.filename));

/** Changes with any change to Umpire, and so outdates what an earlier Umpire cached. */
export const BUILD_ID: string = typeof UMPIRE_BUILD_ID === 'string' ? UMPIRE_BUILD_ID : 'source';

/** Loads a dependency that stays out of the bundle. */
export const requireInstalled: NodeJS.Require = createRequire(import.meta.filename);

export function installedVersion(): string {
  return JSON.parse(readFileSync(join(INSTALL_DIR, 'package.json'), 'utf8')).version;
}
