// Installs the dependencies and builds the command, each only if what it is made from has changed.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** @param {string} stamp @param {string[]} inputs @param {(hash: string) => void | Promise<void>} make */
async function whenChanged(stamp, inputs, make) {
  const digest = createHash('sha256');
  for (const file of inputs.flatMap(filesAt)) digest.update(file).update(readFileSync(join(root, file)));
  const hash = digest.digest('hex').slice(0, 16);
  const stampPath = join(root, stamp);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === hash) return;
  await make(hash);
  writeFileSync(stampPath, hash);
}

await whenChanged('node_modules/.umpire-installed', ['package-lock.json'], () => {
  const options = ['--include=dev', '--ignore-scripts', '--loglevel=error'];
  // Standard output is kept for the command that follows, which may be printing JSON.
  const { status } = spawnSync('npm', ['install', '--no-save', ...options], { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
});

await whenChanged(
  'runner/dist/.built',
  ['package-lock.json', 'runner/src', 'runner/scripts/bundle.js'],
  async (hash) => {
    const { bundle } = await import('./bundle.js');
    await bundle(root, hash);
  },
);
