// Installs the dependencies and builds the command, each only if what it is made from has changed.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOfFiles, root, SOURCES } from './sources.js';

/** @param {string} stamp @param {string[]} inputs @param {(hash: string) => void | Promise<void>} make */
async function whenChanged(stamp, inputs, make) {
  const hash = hashOfFiles(inputs);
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

await whenChanged('runner/dist/.built', SOURCES, async (hash) => {
  const { bundle } = await import('./bundle.js');
  await bundle(root, hash);
});

await whenChanged('runner/dist/.grammars', ['package-lock.json', 'runner/scripts/grammars.js'], async () => {
  const { copyGrammars } = await import('./grammars.js');
  copyGrammars(root);
});
