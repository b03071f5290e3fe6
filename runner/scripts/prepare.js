// Makes everything that the package ships. npm calls it before packing, and when installing from git.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.js';
import { copyGrammars } from './grammars.js';
import { hashOfFiles, root, SOURCES } from './sources.js';

const dist = join(root, 'runner/dist');
const buildId = hashOfFiles(SOURCES);
await bundle(root, buildId);
copyGrammars(root);

const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', join(dist, 'types')];
rmSync(join(dist, 'types'), { recursive: true, force: true });
const typed = spawnSync(join(root, 'node_modules/.bin/tsc'), ['-p', 'runner/tsconfig.library.json', ...declarations], {
  cwd: root,
  stdio: ['ignore', 2, 2],
});
if (typed.status !== 0) process.exit(1);

for (const old of readdirSync(dist).filter((name) => name.startsWith('supervisor-'))) rmSync(join(dist, old));
if (process.platform === 'linux') {
  const cwd = join(root, 'runner/src/sandbox/supervisor');
  const input = readdirSync(cwd)
    .filter((name) => name.endsWith('.c'))
    .map((name) => readFileSync(join(cwd, name), 'utf8'))
    .join('');
  const output = join(dist, `supervisor-${process.arch}-${buildId}`);
  const built = spawnSync('cc', ['-O1', '-static', '-s', '-I.', '-x', 'c', '-', '-o', output], {
    cwd,
    input,
    stdio: ['pipe', 2, 2],
  });
  if (built.status !== 0) console.error('No static supervisor could be built, so it will be compiled on first use.');
}
