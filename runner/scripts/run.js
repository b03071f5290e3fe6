// Runs one of our TypeScript scripts. It is bundled first, because the source embeds files with `?raw`.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { rawText } from './bundle.js';
import { root } from './sources.js';

const outfile = join(root, 'runner/dist/script.mjs');
const entryPoints = process.argv.splice(2, 1);
await build({
  absWorkingDir: root,
  entryPoints,
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  plugins: [rawText(root)],
});
await import(pathToFileURL(outfile).href);
