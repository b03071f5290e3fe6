import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { EXTRA_PROGRAMS } from '../../src/programs/toolchains.ts';
import { realPath } from '../../src/storage/files.ts';
import { findProgram } from '../../src/storage/search-path.ts';
import { handOver, IS_ROOT, ORDINARY } from '../support/ordinary-user.ts';
import { folder, git, ROOT, read, write } from '../support/umpire.ts';

const NODES = { 'this Node': process.execPath, 'the newest LTS': findProgram(['node-lts'], [EXTRA_PROGRAMS]) };
const withNode = (node) => ({ PATH: `${dirname(realPath(node))}:${process.env.PATH}`, NODE_OPTIONS: undefined });
let source;
let tarball;

beforeAll(async () => {
  // A copy, so that packing does not rebuild the command under the other tests.
  source = folder();
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const name of stdout.split('\0').filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, name), join(source, name));
  for (const words of [['init'], ['add', '-A'], ['commit', '-m', 'all']]) await git(source, ...words);
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  const destination = folder();
  await execa('npm', ['pack', '--pack-destination', destination], { cwd: source });
  tarball = join(destination, readdirSync(destination)[0]);
});

async function install(node, ...words) {
  const dir = folder({ 'package.json': '{ "type": "module", "allowScripts": { "umpire-judge": true } }' });
  await execa('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...words], {
    cwd: dir,
    env: withNode(node),
  });
  return dir;
}

const SCRIPT = `import { judge, loadProblem, type Result } from 'umpire-judge';
const problem = await loadProblem('cross-bomb');
const result: Result = await judge(problem, { language: 'javascript', source: 'console.log(0)' }, { failFast: true });
// @ts-expect-error: there is no such verdict
if (result.verdict !== 'OK') console.log(result.verdict, result.maxScore);
`;

describe.for(Object.entries(NODES))('on %s', ([title, node]) => {
  let installing;
  const installed = () => (installing ??= install(node, '--ignore-scripts', tarball));

  test.skipIf(!node)(
    'the tarball works with no install scripts, from a read-only folder, with no compiler for the supervisor',
    async () => {
      const dir = await installed();
      await execa('chmod', ['-R', 'a+rX,a-w', dir]);
      const work = folder();
      // The user who runs it may be unable to reach the Node that runs the tests.
      const ownNode = IS_ROOT && title === 'this Node' ? join(work, '.node') : node;
      if (ownNode !== node) cpSync(node, ownNode);
      handOver(work);
      const umpire = (words, PATH = '/usr/bin:/bin') =>
        execa(ownNode, [join(dir, 'node_modules/.bin/umpire'), ...words], {
          cwd: work,
          extendEnv: false,
          env: { PATH, HOME: work },
          ...ORDINARY,
        });
      try {
        expect(
          JSON.parse((await umpire(['doctor', '--json', '--sandbox', 'required'], work)).stdout).sandbox.contained,
        ).toBe(true);
        await umpire(['init']);
        const { stdout } = await umpire(['grade', '--only', 'cross-bomb']);
        expect(stdout).toMatch(/5 solutions: 2 AC/);
        expect(read(work, 'reports/feedback/example-01.html')).toContain('Cross Bomb');
        const examples = join(dir, 'node_modules/umpire-judge/examples/problems');
        expect((await umpire(['verify', 'digit-sum', '--problems-dir', examples])).stdout).toMatch(
          /renames-sum.py +CE/,
        );
        await umpire(['new', 'fourth']);
      } finally {
        await execa('chmod', ['-R', 'u+w', dir]);
      }
    },
  );

  test.skipIf(!node)('its library is typed, and judges', async () => {
    const dir = write(await installed(), { 'script.ts': SCRIPT });
    const run = (command, ...words) => execa(command, words, { cwd: dir, env: withNode(node) });
    const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--outDir', '.'];
    await run(join(ROOT, 'node_modules/.bin/tsc'), 'script.ts', ...flags);
    expect((await run(node, 'script.js')).stdout).toBe('WA 100');
  });
});

test('a git install builds itself, with its types', async () => {
  const dir = await install(process.execPath, `git+file://${source}`);
  const umpire = (...words) => execa('node_modules/.bin/umpire', words, { cwd: dir, env: withNode(process.execPath) });
  await umpire('init');
  expect((await umpire('grade', '--only', 'cross-bomb')).stdout).toContain('5 solutions: 2 AC');
  expect(read(dir, 'node_modules/umpire-judge/runner/dist/types/index.d.ts')).toContain('loadProblem');
});
