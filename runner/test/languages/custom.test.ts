import { expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { folder, report, SUM_C, SUM_CASES, umpire, write } from '../support/umpire.ts';

async function judge(settings, files, flags = []) {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'problems/sum/problem.yaml': 'limits: { allowances: true }',
    'umpire.yaml': settings,
    ...files,
  });
  return (await report(dir, ['run', ...Object.keys(files), ...flags])).results;
}

test('umpire.yaml changes a language’s flags and allowances', async () => {
  const settings =
    'languages:\n  c: { flags: -O1 -DPLUS=+, allowance: { timeFactor: 2, extraTime: 500ms, extraMemory: 1MB } }';
  expect(await judge(settings, { 'a.c': SUM_C.replace('a + b', 'a PLUS b') })).toMatchObject([
    { verdict: 'AC', limits: { timeMs: 4500, memoryKb: 257 * 1024 } },
  ]);
});

test('a program that is not installed is a judge error with the remedy', async () => {
  expect(await judge('languages: { c: { program: no-such-cc } }', { 'a.c': SUM_C })).toMatchObject([
    { verdict: 'JE', score: null, message: expect.stringMatching(/no-such-cc.*To install it/) },
  ]);
});

test('a toolchain that cannot compile anything is a judge error, not a compile error', async () => {
  expect(await judge('languages: { c: { flags: --no-such-flag } }', { 'a.c': SUM_C })).toMatchObject([
    { verdict: 'JE', message: expect.stringContaining('self-test') },
  ]);
});

test('--language chooses between two that share an extension', async (context) => {
  need(context, 'pypy');
  expect(await judge('', { 'a.py': 'print(sum(map(int, input().split())))' }, ['--language', 'pypy'])).toMatchObject([
    { verdict: 'AC', language: 'pypy' },
  ]);
});

test('a new language needs no code, interpreted or compiled', async () => {
  const settings = `languages:
  shell: { program: sh, extensions: [sh], run: "{program} {main}" }
  assembled: { program: gcc, extensions: [cee], build: "{program} -x c {sources} -o {executable}", run: "{executable}" }`;
  const results = await judge(settings, { 'a.sh': 'read a b; echo $((a + b))', 'b.cee': SUM_C, 'c.cee': 'int main(' });
  expect(results.map(({ language, verdict }) => `${language} ${verdict}`)).toEqual([
    'shell AC',
    'assembled AC',
    'assembled CE',
  ]);
});

const SCRIPTED_BUILD =
  'languages:\n  script: { program: sh, extensions: [sh], build: "{program} {main}", run: "{program} -c true", buildLimits: { time: 1s, memory: 64MB, disk: 4MB } }';

test.each([
  ['takes too long', 'sleep 6', /time limit/],
  // One read fills it, long before the time limit could be the cause.
  ['uses too much memory', 'dd if=/dev/zero bs=100000000 count=1 | sleep 1', /memory/],
  [
    'writes too much in small files',
    'for i in 1 2 3 4 5 6; do head -c 1000000 /dev/zero > $i; done',
    /wrote more than 4 MB/,
  ],
  ['makes a symbolic link', 'ln -s main.sh link', /not permitted|denied/],
  ['makes a FIFO', 'mkfifo fifo', /not permitted|denied/],
  ['writes outside its folder', 'echo x > ../beside', /denied/],
])('a build that %s is CE, with the cause', async (_, script, cause) => {
  expect(await judge(SCRIPTED_BUILD, { 'a.sh': script })).toMatchObject([
    { verdict: 'CE', message: expect.stringMatching(cause) },
  ]);
});

test.each(['ln -s a.sh link', 'mkfifo fifo'])('even uncontained, a build that runs %j is refused', async (script) => {
  expect(await judge(SCRIPTED_BUILD, { 'a.sh': script }, ['--sandbox', 'off'])).toMatchObject([
    { verdict: 'CE', message: expect.stringContaining('not an ordinary file') },
  ]);
});

test('mistakes in umpire.yaml name their lines', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'umpire.yaml':
      'languages:\n  pyhton: { program: python3 }\n  x: { program: sh, extensions: x, run: "{program} {mian}" }\n',
  });
  const { exitCode, stderr } = await umpire(dir, ['run']);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/umpire.yaml:2: .*did you mean "python"[\s\S]*umpire.yaml:3: .*did you mean "main"/),
  ]);
});

test('an edit under a language’s paths changes the verdict', async () => {
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'lib/deep/add.sh': 'read a b; echo $((a + b))' });
  write(dir, {
    'umpire.yaml': 'languages: { shell: { program: sh, extensions: [sh], run: "{program} {main}", paths: lib } }',
    'a.sh': `. ${dir}/lib/deep/add.sh`,
  });
  const verdict = async () => (await report(dir, ['run', 'a.sh'])).results[0].verdict;
  expect(await verdict()).toBe('AC');
  write(dir, { 'lib/deep/add.sh': 'read a b; echo $((a * b))' });
  expect(await verdict()).toBe('WA');
});
