import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { processesUnder } from '../../support/processes.ts';
import {
  folder,
  ROOT,
  read,
  report,
  resultFor,
  SUM_C,
  SUM_CASES,
  SUM_JS,
  umpire,
  until,
  write,
} from '../../support/umpire.ts';

const SUM = { 'problems/sum/cases.yaml': SUM_CASES };
const WRONG = SUM_C.replace('a + b', 'a == 5 ? 0 : a + b');
const GENERATED = {
  'problems/sum/cases.yaml': 'random:\n  - { generate: { top: 1..1000 }, repeat: 5 }\n',
  'problems/sum/generate.ts':
    "export default (random, { top }) => random.array(2, () => random.int(0, top)).join(' ');",
  'problems/sum/solutions/reference.c': SUM_C,
  'submissions/a/sum.c': SUM_C,
};

test('one cases.yaml is a problem, and the report has the promised shape', async () => {
  const dir = folder({
    ...SUM,
    'problems/other/cases.yaml': SUM_CASES,
    'submissions/s01/sum.c': WRONG,
    'submissions/s01/notes.pdf': '',
  });
  const { results, missing, unmatched, format, exitCode } = await report(dir, ['run', '--fresh']);
  expect([format, exitCode, missing]).toEqual([1, 1, [{ author: 's01', problem: 'other' }]]);
  expect(unmatched).toMatchObject([{ path: 'submissions/s01/notes.pdf' }]);
  expect(results).toMatchObject([
    {
      author: 's01',
      authorName: 's01',
      reference: false,
      problem: 'sum',
      path: 'submissions/s01/sum.c',
      language: 'c',
      verdict: 'WA',
      score: 50,
      maxScore: 100,
      limits: { timeMs: 2000, memoryKb: 262144 },
    },
  ]);
  expect(results[0].cases).toMatchObject([
    {
      group: 'samples',
      name: '1',
      verdict: 'AC',
      score: 1,
      reused: false,
      cpuMs: expect.any(Number),
      wallMs: expect.any(Number),
      memoryKb: expect.any(Number),
    },
    { verdict: 'AC' },
    {
      verdict: 'WA',
      score: 0,
      input: '5 5\n',
      expected: '10\n',
      actual: '0\n',
      stderr: '',
      message: 'line 1, token 1: expected "10", got "0"',
    },
  ]);
  expect(JSON.parse(read(dir, 'reports/report.json')).results).toEqual(results);
  expect(readdirSync(join(dir, 'reports'))).toEqual(expect.arrayContaining(['junit.xml', 'report.json', 'summary.md']));
});

test('outside a workspace a bundled problem can be named, and reports need --out', async () => {
  const dir = folder({ 'a.c': read(ROOT, 'submissions/example-01/cross-bomb.c') });
  expect((await umpire(dir, ['run', 'a.c', '--problem', 'cross-bomb'])).stdout).toContain('AC 100/100 a.c');
  expect(readdirSync(dir)).toEqual(['a.c']);
  await umpire(dir, ['run', 'a.c', '--problem', 'cross-bomb', '--out', 'out']);
  expect(read(dir, 'out/junit.xml')).toContain('<testcase');
});

test('--fail-fast gives a serial run’s result at any --jobs', async () => {
  const cases = Array.from({ length: 12 }, (_, at) => `  - { input: ${at} 5, output: ${at + 5} }\n`).join('');
  const dir = folder({ 'problems/sum/cases.yaml': `all:\n${cases}`, 'sum.c': WRONG });
  for (const jobs of ['1', '8']) {
    const { results } = await report(dir, ['run', 'sum.c', '--fail-fast', '--fresh', '--jobs', jobs]);
    expect(results[0].cases.map(({ verdict }) => verdict).join(' ')).toBe(`${'AC '.repeat(5)}WA${' SKIP'.repeat(6)}`);
  }
});

test('case files saved on Windows, under paths with spaces and Hangul, change no verdict', async () => {
  const dir = folder({
    '내 수업/problems/두 수/cases.yaml':
      'samples:\n  - input: { file: "자료 1.in" }\n    output: { file: a.out }\n  - input: { file: b.in }\n    output: { file: b.out }\n',
    '내 수업/problems/두 수/problem.yaml': 'checker: exact',
    '내 수업/problems/두 수/자료 1.in': '\ufeff1 2\r\n',
    '내 수업/problems/두 수/a.out': iconv.encode('3\r\n', 'utf-16le', { addBOM: true }),
    '내 수업/problems/두 수/b.in': iconv.encode('2 2\r\n', 'utf-16be', { addBOM: true }),
    '내 수업/problems/두 수/b.out': '\ufeff4\r',
    '내 수업/submissions/학생 하나/두 수.c': SUM_C,
    '내 수업/submissions/ascii/두 수.js': SUM_JS,
  });
  const { stdout, exitCode } = await umpire(join(dir, '내 수업'), ['run'], {
    env: { UMPIRE_CACHE_DIR: join(dir, '캐시 폴더') },
  });
  expect(exitCode).toBe(0);
  const table = stdout.split('\n').filter((line) => /(total| 100)$/.test(line));
  expect(table.map((line) => stringWidth(line))).toEqual(Array(3).fill(stringWidth(table[0])));
});

test.each([
  [
    'generator crashes',
    { 'generate.ts': "export default () => { throw new Error('oops'); }" },
    /random\/1-1: .*generate.ts threw Error: oops \(generate.ts:1\)/,
  ],
  [
    'generator hangs',
    {
      'generate.ts': 'export default () => { for (const end = Date.now() + 9000; Date.now() < end; ); }',
      'problem.yaml': 'limits: { tools: 300ms }',
    },
    /did not finish/,
  ],
  ['generator exits', { 'generate.ts': 'export default () => process.exit(0)' }, /ended its process/],
  ['generator does not compile', { 'generate.ts': 'export default (' }, /does not compile/],
  [
    'input is invalid',
    { 'validate.ts': "export default (input) => input.int('a', -2, -1)" },
    /rejects the input: line 1, column 1: a is \d+/,
  ],
  [
    'reference crashes',
    { 'solutions/reference.c': 'int main(void) { return 3; }' },
    /reference.* failed: RE, ended with exit code 3/,
  ],
  [
    'reference hangs',
    {
      'solutions/reference.c': '#include <unistd.h>\nint main(void) { sleep(9); }',
      'problem.yaml': 'limits: { time: 100ms }',
    },
    /reference.* failed: TLE/,
  ],
  ['reference does not compile', { 'solutions/reference.c': 'int main(' }, /reference.c does not compile/],
  [
    'reference disagrees with a typed answer',
    { 'cases.yaml': 'samples: [{ input: 1 1, output: 3 }]' },
    /reference.* got WA/,
  ],
])('when the %s, a submission gets JE and no score', async (_, files, cause) => {
  const dir = folder(GENERATED);
  write(join(dir, 'problems/sum'), files);
  const graded = await report(dir, ['grade']);
  expect(resultFor(graded, 'a/sum.c')).toMatchObject({
    verdict: 'JE',
    score: null,
    message: expect.stringMatching(cause),
  });
  expect(graded.exitCode).toBe(3);
});

test('two runs at once share a cold cache', async () => {
  const dir = folder(GENERATED);
  const options = { env: { UMPIRE_CACHE_DIR: join(dir, 'cache') } };
  const reports = await Promise.all([report(dir, ['run'], options), report(dir, ['run'], options)]);
  expect([...reports, await report(dir, ['run', '--fresh'], options)].map(({ exitCode }) => exitCode)).toEqual([
    0, 0, 0,
  ]);
});

test.each(['SIGINT', 'SIGKILL'])('%s leaves no program running, and the cache sound', async (signal) => {
  const sleeper = '#include <unistd.h>\nint main(void) { sleep(100); }';
  const dir = folder({
    ...GENERATED,
    'problems/sum/problem.yaml': 'limits: { time: 60s }',
    'submissions/b/sum.c': sleeper,
  });
  const cache = join(dir, 'cache');
  const options = { env: { UMPIRE_CACHE_DIR: cache } };
  const running = umpire(dir, ['run', 'submissions/b'], options);
  await until(() => processesUnder(join(cache, 'builds')).length === 2, 'the sleepers');
  running.kill(signal);
  expect((await running).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  await until(() => processesUnder(cache).length === 0, 'every program to end');
  expect(existsSync(join(dir, 'reports/report.json'))).toBe(false);
  expect((await report(dir, ['run', 'submissions/a'], options)).exitCode).toBe(0);
});

test('with no C compiler the portable path runs, and says so', async () => {
  const dir = folder({
    ...SUM,
    'problems/sum/problem.yaml': 'limits: { time: 1s, output: 1KB }',
    'submissions/right/sum.js': SUM_JS,
    'submissions/flood/sum.js': "console.log('x'.repeat(5000))",
    'submissions/asleep/sum.js': 'setTimeout(() => {}, 20000)',
    'submissions/c/sum.c': SUM_C,
  });
  const options = { env: { PATH: dir, UMPIRE_CACHE_DIR: join(dir, 'cache') } };
  const { sandbox, results, stderr } = await report(dir, ['run', '--fail-fast'], options);
  expect(results.map(({ verdict }) => verdict)).toEqual(['TLE', 'JE', 'OLE', 'AC']);
  expect(results[1].message).toMatch(/To install it/);
  expect(sandbox).toMatchObject({ contained: false, protections: [] });
  for (const text of [stderr, read(dir, 'reports/summary.md'), read(dir, 'reports/junit.xml')])
    expect(text).toMatch(/Not contained.*memory limits were not enforced/);
  expect(await umpire(dir, ['grade'], options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/Linux container, or pass --sandbox auto/),
  });
});
