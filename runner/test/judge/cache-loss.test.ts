import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withUnpacked } from '../../src/problems/foreign/unpack.ts';
import { Cache } from '../../src/storage/cache.ts';
import { need } from '../support/toolchains.ts';
import { folder, report, SUM_C, SUM_CASES, SUM_JS, umpire, write } from '../support/umpire.ts';
import { zip } from '../support/zip.ts';

const PADDING = ' '.repeat(70_000);
const ADD = {
  'problems/sum/problem.yaml': 'function: { name: add, parameters: { a: int }, returns: int }',
  'problems/sum/cases.yaml': 'all: [{ input: { a: 1 }, output: 2 }, { input: { a: 2 }, output: 3 }]',
};

/** A workspace with its own cache. `deleteOnce` is JavaScript that deletes a part of it, the first time that it runs. */
function ownWorkspace(part = '') {
  const dir = folder();
  const [cache, done] = [join(dir, 'cache'), join(dir, 'deleted')];
  const deleteOnce = `const fs = require('fs');
    if (!fs.existsSync(${JSON.stringify(done)})) {
      fs.writeFileSync(${JSON.stringify(done)}, '');
      fs.rmSync(${JSON.stringify(join(cache, part))}, { recursive: true });
    }`;
  const verdicts = async (...flags) => {
    const { results } = await report(dir, ['run', '--jobs', '1', ...flags], { env: { UMPIRE_CACHE_DIR: cache } });
    return results.map(({ verdict, message }) => `${verdict} ${message}`.trim());
  };
  return { dir, cache, deleteOnce, verdicts };
}

test.for(['', 'scratch', 'contents'])('deleting cache/%s between cases changes no verdict', async (part) => {
  const { dir, cache, deleteOnce, verdicts } = ownWorkspace(part);
  write(dir, {
    'problems/sum/cases.yaml': `all: [{ input: "1 2${PADDING}", output: 3 }, { input: "2 2${PADDING}", output: 4 }]`,
    'problems/sum/problem.yaml': 'checker: { program: check.ts }',
    'problems/sum/check.ts': `export default ({ output, answer }) => { ${deleteOnce} return { ok: +output === +answer }; }`,
    'submissions/a/sum.js': `${SUM_JS}console.log(' '.repeat(70000));`,
  });
  expect([await verdicts(), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
  expect(statSync(cache).mode & 0o077).toBe(0);
});

test.for(['verify', 'stress'])('%s goes on after the cache is deleted', async (command) => {
  const { dir, cache, deleteOnce } = ownWorkspace();
  write(dir, {
    'problems/sum/cases.yaml': 'all: [{ generate: {}, repeat: 2 }]',
    'problems/sum/generate.ts': `export default (random) => '1 ' + random.int(1, 1e6) + ' '.repeat(70000)`,
    'problems/sum/problem.yaml': 'checker: { program: check.ts }',
    'problems/sum/check.ts': `export default ({ output, answer }) => { ${deleteOnce} return { ok: +output === +answer }; }`,
    'problems/sum/solutions/reference.c': SUM_C,
    'sum.c': `${SUM_C}// another`,
  });
  const words = command === 'stress' ? ['stress', 'sum.c', '--runs', '5'] : [command];
  const { exitCode, all } = await umpire(dir, words, { env: { UMPIRE_CACHE_DIR: cache }, all: true });
  expect([exitCode, readdirSync(dir)], all).toEqual([0, expect.arrayContaining(['deleted'])]);
});

test('a zipped problem is unpacked again', async () => {
  const { dir, deleteOnce, verdicts } = ownWorkspace();
  write(dir, {
    'problems/sum.zip': await zip({
      'cases.yaml': 'all: [{ input: 1 2, output: 3 }, { input: { file: 2.in }, output: 4 }]',
      '2.in': `2 2${PADDING}`,
      'problem.yaml': 'checker: { program: check.ts }',
      'check.ts': `export default ({ output, answer }) => { ${deleteOnce} return { ok: +output === +answer }; }`,
    }),
    'submissions/a/sum.js': SUM_JS,
  });
  expect([await verdicts(), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
});

test('a zipped problem that has lost a case is unpacked again', async () => {
  const { dir, cache, verdicts } = ownWorkspace();
  write(dir, {
    'problems/sum.zip': await zip({ '1.in': '1 2', '1.out': '3', '2.in': '2 2', '2.out': '5' }),
    'submissions/a/sum.js': SUM_JS,
  });
  const first = await verdicts();
  const taken = readdirSync(cache, { recursive: true }).filter((name) => /\/2\.(in|out)$/.test(name));
  for (const name of taken) rmSync(join(cache, name));
  expect([taken.length, await verdicts()]).toEqual([2, first]);
});

test('a driver that vanishes is not the solution’s crash', async () => {
  const { dir, deleteOnce, verdicts } = ownWorkspace('shared');
  write(dir, {
    ...ADD,
    'problems/sum/problem.yaml': `${ADD['problems/sum/problem.yaml']}\nchecker: { program: check.ts }`,
    'problems/sum/check.ts': `export default ({ output, answer }) => { ${deleteOnce} return { ok: +output === +answer }; }`,
    'submissions/a/sum.js': 'function add(a) { return a + 1; }',
  });
  expect([await verdicts(), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
});

test('a checker program that loses the answer has not ruled', async () => {
  const { dir, deleteOnce, verdicts } = ownWorkspace('contents');
  write(dir, {
    'problems/sum/cases.yaml': `all: [{ input: 1 2, output: "3${PADDING}" }]`,
    'problems/sum/problem.yaml': 'checker: { program: check.js, protocol: kattis }',
    'problems/sum/check.js': `${deleteOnce} process.exit(fs.existsSync(process.argv[3]) ? 42 : 43);`,
    'submissions/a/sum.js': SUM_JS,
  });
  expect([await verdicts(), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
});

/** A right solution in a language whose build runs this JavaScript. */
function builtWith(script) {
  const own = {
    extensions: ['.own'],
    program: process.execPath,
    build: ['{program}', '-e', script],
    run: ['{program}', '{main}'],
  };
  return {
    'umpire.yaml': JSON.stringify({ languages: { own } }),
    'problems/sum/cases.yaml': SUM_CASES,
    'submissions/a/sum.own': SUM_JS,
  };
}

test('a build whose folder vanishes is made again', async () => {
  const { dir, deleteOnce, verdicts } = ownWorkspace('scratch');
  write(dir, builtWith(deleteOnce));
  expect([await verdicts('--sandbox', 'off'), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
});

test('a build that lost only its temporary folder has not failed', async () => {
  const { dir, verdicts } = ownWorkspace();
  const done = JSON.stringify(join(dir, 'deleted'));
  const failOnce = `if (!fs.existsSync(${done})) { fs.writeFileSync(${done}, ''); fs.rmdirSync(process.env.TMPDIR); process.exit(1); }`;
  write(dir, builtWith(failOnce));
  expect([await verdicts('--sandbox', 'off'), readdirSync(dir)]).toEqual([['AC'], expect.arrayContaining(['deleted'])]);
});

test('what was read of a zipped problem while it lost a file does not count', async () => {
  const dir = folder({ 'sum.zip': await zip({ 'sum/1.in': '', 'sum/2.in': '' }) });
  let reads = 0;
  const names = await withUnpacked(join(dir, 'sum.zip'), new Cache(folder()), async (copy) => {
    if (reads++ === 0) rmSync(join(copy, '2.in'));
    return readdirSync(copy);
  });
  expect(names).toEqual(['1.in', '2.in']);
});

test('a cleaner that takes files and leaves their folders changes no verdict', async (context) => {
  need(context, 'cpp');
  const { dir, cache, verdicts } = ownWorkspace();
  write(dir, { ...ADD, 'submissions/a/sum.js': 'function add(a) { return a + 1; }' });
  write(dir, { 'submissions/b/sum.cpp': 'int add(int a) { return a + 1; }' });
  await verdicts();
  const taken = readdirSync(cache, { recursive: true }).filter((name) => /(program\.cjs|runtime\.o)$/.test(name));
  for (const name of taken) rmSync(join(cache, name));
  write(dir, { 'submissions/b/sum.cpp': 'int add(int a) { return 1 + a; }' });
  expect([taken.length, await verdicts('--fresh')]).toEqual([2, ['AC', 'AC']]);
});
