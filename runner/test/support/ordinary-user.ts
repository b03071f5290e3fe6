import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { ROOT } from './umpire.ts';

export const IS_ROOT = process.getuid() === 0;

/** Options that make a child run as nobody, unless we are an ordinary user already. */
export const ORDINARY = IS_ROOT ? { uid: 65534, gid: 65534 } : {};

export function handOver(dir) {
  if (IS_ROOT) execaSync('chown', ['-R', '65534:65534', dir]);
}

/** Runs a copy of the command, because the checkout and Node may lie where only root can read. */
export function umpireAsOrdinaryUser(cwd, args, options = {}) {
  const copy = join(process.env.UMPIRE_TEST_DIR, `installed-${process.pid}`);
  if (!existsSync(copy)) {
    const parts = [
      'package.json',
      'runner/bin',
      'runner/dist',
      ...['esbuild', '@esbuild', '@xmldom', 'zod', 'yaml', 'web-tree-sitter'].map((name) => `node_modules/${name}`),
    ];
    for (const part of parts) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
    cpSync(process.execPath, join(copy, 'node'));
  }
  return execa(join(copy, 'node'), [join(copy, 'runner/bin/umpire.cjs'), ...args], {
    cwd,
    reject: false,
    ...options,
    ...ORDINARY,
  });
}
