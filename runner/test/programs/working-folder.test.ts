import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { customLanguage } from '../../src/languages/custom.ts';
import { parseType } from '../../src/model/signature.ts';
import { LOG, OUTPUT } from '../../src/sandbox/launch.ts';
import { readAll } from '../../src/storage/data.ts';
import { entriesUnder, removeTree } from '../../src/storage/tree.ts';
import { openFolders } from '../sandbox/in-folder.ts';
import { handOver, IS_ROOT } from '../support/ordinary-user.ts';
import { available, through } from '../support/swift.ts';
import { need } from '../support/toolchains.ts';
import { FIXTURES, folder, read, report } from '../support/umpire.ts';

const PROGRAMS = parse(read(FIXTURES, 'languages/working-folder.yaml'));
const WORDS = [
  '-h',
  '--help',
  '',
  'two words',
  '한글',
  '@in.txt',
  '*',
  '--',
  '-version',
  '-e',
  '007',
  '"$HOME"',
  'a\nb',
];
const perl = customLanguage('perl', { extensions: ['.pl'], program: 'perl', run: ['{program}', '{main}'] });

let the;
beforeAll(async () => {
  the = await openFolders({ languages: [perl] });
});
afterAll(() => the.close());

const PRINTED = `${WORDS.map((word) => `[${word}]\n`).join('')}own data\n`;

test.for(Object.keys(PROGRAMS).filter((id) => id !== 'swift'))(
  '%s gets its arguments, works on files, and fails in its own terms',
  async (id, context) => {
    need(context, id);
    const program = await the.build(id, PROGRAMS[id], { 'own.txt': 'own data' });
    const working = the.folderFor(program, { 'in.txt': 'HELLO' });
    const { verdict, stdout, stderr } = await the.run(program, working, WORDS, { memoryKb: 512 * 1024 });
    expect([verdict, stdout], stderr).toEqual(['RE', PRINTED]);
    expect([working.names(), String(working.read('out/result.txt'))], stderr).toEqual([['out/result.txt'], 'JELLO wo']);
    expect(working.read('in.txt'), stderr).toBe('missing');
    expect(stderr).toContain(basename(Object.keys(PROGRAMS[id])[0]));
    expect(stderr).not.toContain(`${the.cache.root}/builds`);
    if (id.startsWith('py'))
      expect(stderr).toMatch(/"app\/main.py", .*\n +fail\(\) {2}# on purpose\n.*"app\/helper.py"/s);
    working.remove();
  },
);

// Swift may be installed where only a command of its own can reach it.
test.skipIf(!available)('swift gets its arguments and works on files', async () => {
  const sample = {
    arguments: WORDS,
    files: { 'in.txt': { file: 'in.txt' } },
    output: PRINTED,
    writes: { 'out/result.txt': { file: 'result.txt' } },
  };
  const dir = folder({
    'problems/files/in.txt': 'HELLO',
    'problems/files/result.txt': 'JELLO wo',
    'problems/files/problem.yaml': 'checker: exact',
    'problems/files/cases.yaml': JSON.stringify({ samples: [sample] }),
    'submissions/kim/files/main.swift': PROGRAMS.swift['main.swift'],
    'submissions/kim/files/own.txt': 'own data',
  });
  const [{ verdict, message, cases }] = (await report(dir, ['run', 'submissions'], { through })).results;
  expect(verdict, `${message}\n${cases[0]?.stderr}`).toBe('AC');
});

test.for([
  ['python', 'a.py', 'def f(x):\n    return x + 1'],
  ['javascript', 'a.js', 'function f(x) { return x + 1; }'],
  ['java', 'A.java', 'class A { int f(int x) { return x + 1; } }'],
  ['csharp', 'A.cs', 'class A { public int f(int x) { return x + 1; } }'],
])('a function in %s is called from a working folder', async ([id, name, text], context) => {
  need(context, id);
  const signature = { name: 'f', parameters: [{ name: 'x', type: parseType('int') }], returns: parseType('int') };
  const program = await the.build(id, { [name]: text }, {}, signature);
  const streams = [{ kind: 'input', data: Buffer.from([41, 0, 0, 0]) }, LOG, LOG, OUTPUT];
  const { returned, stderr } = await the.run(program, the.folderFor(program), [], { streams });
  expect(returned, stderr).toBe('42');
});

test('a case’s files win over the program’s own, and an old copy of a file to be written is left out', async () => {
  const own = { 'a.txt': 'own', 'b.txt': 'own', c: 'own', 'd/e': 'own', 'out.txt': 'stale' };
  const program = await the.build('perl', { 'a.pl': '' }, own);
  const writes = ['out.txt', 'results/deep/x'];
  const working = the.folderFor(program, { 'a.txt': 'given', 'c/x': 'given', d: 'given' }, { writes });
  const names = ['a.txt', 'b.txt', 'c/x', 'd', 'd/e', 'out.txt', 'results/deep', 'results/deep/x'];
  const found = ['given', 'own', 'given', 'given', 'missing', 'missing', 'irregular', 'missing'];
  expect([names.map((name) => String(working.read(name))), working.names()]).toEqual([found, []]);
});

test.each(['../x', 'a/../../x', '.'])('a file called %s is refused', async (name) => {
  const program = await the.build('perl', { 'a.pl': '' });
  expect(() => the.folderFor(program, { [name]: 'x' })).toThrow('leads out of the working folder');
});

test('a large result stays in its file, and only some of many names are listed', async () => {
  const program = await the.build('perl', { 'a.pl': 'for (1..200) { open F, ">$_" } print F "x" x 1e6' });
  const working = the.folderFor(program);
  await the.run(program, working);
  const result = working.read('200');
  expect([Buffer.isBuffer(result), readAll(result).length, working.names().length]).toEqual([false, 1e6, 50]);
});

test('an ordinary user lists and removes closed folders and odd names', () => {
  const dir = folder();
  const root = join(dir, 'run');
  mkdirSync(join(root, 'closed/inner'), { recursive: true, mode: IS_ROOT ? 0 : 0o300 });
  writeFileSync(Buffer.from(`${root}/closed/inner/\xff\n`, 'latin1'), '', { mode: 0 });
  mkdirSync(join(dir, 'other/closed'), { recursive: true, mode: IS_ROOT ? 0 : 0o300 });
  handOver(dir);
  if (IS_ROOT) process.seteuid(65534);
  try {
    expect([...entriesUnder(root)].map(({ depth }) => depth)).toEqual([1, 2, 3]);
    removeTree(root);
    removeTree(join(dir, 'other'));
  } finally {
    if (IS_ROOT) process.seteuid(0);
  }
  expect([existsSync(root), existsSync(join(dir, 'other'))]).toEqual([false, false]);
});

const OPENS_ABOVE = `#include <stdio.h>
int main(void) { int a, b; fscanf(fopen("../data.txt", "r"), "%d", &a); fscanf(fopen("more.txt", "r"), "%d", &b); printf("%d", a + b); }`;

test('a solution reaches its own data file as ../data.txt', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': 'samples: [{ input: "", output: 42 }]',
    'submissions/kim/sum/main.c': OPENS_ABOVE,
    'submissions/kim/sum/data.txt': '40',
    'submissions/kim/sum/more.txt': '2',
  });
  expect((await report(dir, ['run', 'submissions'])).results[0].verdict).toBe('AC');

  const program = await the.build('c', { 'main.c': OPENS_ABOVE }, { '../data.txt': '40' });
  expect((await the.run(program, the.folderFor(program, { 'more.txt': '3' }))).stdout).toBe('43');
});
