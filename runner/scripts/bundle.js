import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { build } from 'esbuild';

/**
 * Lets `import text from './file?raw'` embed a file, as it does under vitest.
 * @param {string} root @returns {import('esbuild').Plugin}
 */
function rawText(root) {
  return {
    name: 'raw-text',
    setup(plugin) {
      plugin.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
        path: relative(root, resolve(resolveDir, path.slice(0, -'?raw'.length))),
        namespace: 'raw',
      }));
      plugin.onLoad({ filter: /./, namespace: 'raw' }, ({ path }) => ({
        contents: readFileSync(join(root, path)),
        loader: 'text',
      }));
    },
  };
}

/** @param {string} root @param {string} buildId @returns {Promise<void>} */
export async function bundle(root, buildId) {
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'runner/src/cli/main.ts', host: 'runner/src/modules/host/main.ts' },
    outdir: 'runner/dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    banner: { js: "'use strict';" },
    define: { 'import.meta.filename': '__filename', UMPIRE_BUILD_ID: JSON.stringify(buildId) },
    plugins: [rawText(root)],
    logLevel: 'warning',
  });
  await build({
    absWorkingDir: root,
    entryPoints: { report: 'runner/src/reporters/html/browser/main.ts' },
    outdir: 'runner/dist',
    bundle: true,
    minify: true,
    target: 'es2022',
    logLevel: 'warning',
  });
}
