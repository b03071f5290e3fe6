import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** What the command is built from. */
export const SOURCES = ['package-lock.json', 'runner/src', 'runner/scripts/bundle.js'];

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** @param {string[]} paths @returns {string} */
export function hashOfFiles(paths) {
  const digest = createHash('sha256');
  for (const file of paths.flatMap(filesAt)) digest.update(file).update(readFileSync(join(root, file)));
  return digest.digest('hex').slice(0, 16);
}
