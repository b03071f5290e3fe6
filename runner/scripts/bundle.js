import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

/** Large, and not needed to judge a problem that has been read before. The bundle is read whole at every start. */
const LOADED_ON_DEMAND = [
  'zod',
  'yaml',
  'yauzl',
  'yazl',
  'csv-parse',
  'csv-stringify',
  'fastify',
  '@fastify/*',
  'fastify-type-provider-zod',
  'libsql',
  'markdown-it',
  'temml',
  'bullmq',
  'ioredis',
];

/**
 * Lets `import text from './file?raw'` embed a file, as it does under vitest.
 * @param {string} root @returns {import('esbuild').Plugin}
 */
export function rawText(root) {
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

/**
 * The host builds and runs no solution, so it is spared what each kind loads for that.
 * @type {import('esbuild').Plugin}
 */
const WITHOUT_RUNNING_KINDS = {
  name: 'without-running-kinds',
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && importer.includes('/kinds/') ? { external: true } : undefined,
    );
  },
};

/**
 * An exported validator runs where Umpire is not installed.
 * @param {string} root @returns {import('esbuild').Plugin}
 */
function standingAlone(root) {
  return {
    name: 'standing-alone',
    setup(plugin) {
      plugin.onResolve({ filter: /storage\/install\.ts$/ }, () => ({
        path: join(root, 'runner/src/authoring/export/kattis/runtime/installed.ts'),
      }));
    },
  };
}

/**
 * esbuild leaves regular expressions as they were typed. In plain ASCII, the bundle needs no decoding at each start.
 * @param {string} path @returns {void}
 */
function escapeToAscii(path) {
  /** @param {string} unit @returns {string} */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}

/** @param {string} root @param {string} buildId @returns {Promise<void>} */
export async function bundle(root, buildId) {
  /** @type {import('esbuild').BuildOptions} */
  const common = {
    absWorkingDir: root,
    outdir: 'runner/dist',
    bundle: true,
    plugins: [rawText(root)],
    logLevel: 'warning',
  };
  /** @type {import('esbuild').BuildOptions} */
  const forNode = {
    ...common,
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    banner: { js: "'use strict';" },
    define: { 'import.meta.filename': '__filename', UMPIRE_BUILD_ID: JSON.stringify(buildId) },
  };
  await Promise.all([
    build({
      ...forNode,
      entryPoints: {
        launch: 'runner/src/cli/launch.ts',
        host: 'runner/src/host/main.ts',
        comparer: 'runner/src/server/similarity/main.ts',
      },
      plugins: [rawText(root), WITHOUT_RUNNING_KINDS],
    }),
    build({
      ...forNode,
      entryPoints: { cli: 'runner/src/cli/main.ts' },
      // A function for launch.ts to call.
      banner: { js: "(function (require, __filename) { 'use strict';" },
      footer: { js: '})' },
      external: LOADED_ON_DEMAND,
      supported: { 'dynamic-import': false, 'template-literal': false },
      minify: true,
      lineLimit: 200,
      sourcemap: 'external',
      sourcesContent: false,
    }),
    build({
      ...forNode,
      entryPoints: ['jest', 'vitest'].map((name) => `runner/src/kinds/suite/javascript/runtime/${name}.ts`),
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
    }),
    build({
      ...forNode,
      entryPoints: Object.fromEntries(
        ['input', 'output'].map((name) => [`kattis-${name}`, `runner/src/authoring/export/kattis/runtime/${name}.ts`]),
      ),
      // It is put in one file with a problem's own module, whose names it must not meet.
      format: 'iife',
      plugins: [standingAlone(root)],
      banner: {},
      minify: true,
      lineLimit: 200,
    }),
    build({
      ...common,
      entryPoints: { index: 'runner/src/index.ts' },
      platform: 'node',
      target: 'node20',
      format: 'esm',
      packages: 'external',
      define: { UMPIRE_BUILD_ID: JSON.stringify(buildId) },
    }),
    build({
      ...common,
      entryPoints: {
        report: 'runner/src/web/offline/browser/main.ts',
        'similarity-page': 'runner/src/web/offline/browser/similarity.tsx',
        'public/app': 'runner/src/web/app/main.tsx',
      },
      minify: true,
      target: 'es2022',
    }),
  ]);
  escapeToAscii(join(root, 'runner/dist/cli.cjs'));
  for (const path of ['app.js', 'app.css'].map((name) => join(root, 'runner/dist/public', name)))
    writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
}
