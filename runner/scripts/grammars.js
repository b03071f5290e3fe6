// Copies the grammars' WebAssembly builds into the package. Their own packages hold native code too, and are far larger.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** The folder in node_modules that has each grammar. */
const HOMES = {
  c: 'tree-sitter-c',
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin',
  ...Object.fromEntries(
    ['c-sharp', 'cpp', 'go', 'java', 'javascript', 'python', 'rust', 'typescript'].map((name) => [
      name,
      '@vscode/tree-sitter-wasm/wasm',
    ]),
  ),
};

/** @param {string} root @returns {void} */
export function copyGrammars(root) {
  const target = join(root, 'runner/dist/grammars');
  mkdirSync(target, { recursive: true });
  for (const [name, home] of Object.entries(HOMES)) {
    const built = readFileSync(join(root, 'node_modules', home, `tree-sitter-${name}.wasm`));
    writeFileSync(join(target, `${name}.wasm.gz`), gzipSync(built));
  }
  copyFileSync(join(root, 'runner/scripts/grammars-notice.txt'), join(target, 'NOTICE'));
}
