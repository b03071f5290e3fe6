import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processesUnder } from '../support/processes.ts';
import { folder, read, report, SUM_C, SUM_CASES, umpire, until, write } from '../support/umpire.ts';

function ownWorkspace(files = {}) {
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'submissions/a/sum.c': SUM_C, ...files });
  const options = { env: { UMPIRE_CACHE_DIR: join(dir, 'cache') } };
  const reused = async (...flags) =>
    (await report(dir, ['grade', ...flags], options)).results
      .map(({ cases }) => cases.map((item) => Number(item.reused)).join(''))
      .join(' ');
  return { dir, options, reused };
}

test('a case is run again exactly when something that decides it has changed', async () => {
  const { dir, options, reused } = ownWorkspace();
  expect([await reused(), await reused(), await reused('--fresh'), await reused('--sandbox', 'off')]).toEqual([
    '000',
    '111',
    '000',
    '000',
  ]);
  expect((await umpire(dir, ['grade'], options)).stdout).toContain('0 cases run, 3 reused');
  const changes = [
    [{ 'submissions/b/sum.c': `${SUM_C}// late` }, '111 000'],
    [{ 'problems/sum/cases.yaml': SUM_CASES.replace('5 5', '4 6') }, '110 110'],
    [{ 'problems/sum/problem.yaml': 'groups: { hidden: { points: 7 } }' }, '111 111'],
    [{ 'problems/sum/problem.yaml': 'groups: { hidden: { limits: { time: 3s } } }' }, '100 100'],
    [
      {
        'problems/sum/problem.yaml': 'checker: { program: c.ts }',
        'problems/sum/c.ts': "export { default } from './d.ts'",
        'problems/sum/d.ts': 'export default () => ({ ok: true })',
      },
      '000 000',
    ],
    [{ 'problems/sum/d.ts': 'export default () => ({ ok: false })' }, '000 000'],
    [{ 'umpire.yaml': 'languages: { c: { flags: -O0 } }' }, '000 000'],
  ];
  for (const [files, expected] of changes) {
    write(dir, files);
    expect(await reused(), JSON.stringify(files)).toBe(expected);
  }
});

test('a data file that a module reads outdates what the module made', async () => {
  const reading = (name) => `require('fs').readFileSync(import.meta.dirname + '/${name}', 'utf8')`;
  const { dir, options } = ownWorkspace({
    'problems/sum/cases.yaml': 'all: [{ generate: {}, output: 3 }]',
    'problems/sum/generate.ts': `export default () => ${reading('input.txt')}`,
    'problems/sum/problem.yaml': 'checker: { program: check.ts }',
    'problems/sum/check.ts': `export default ({ output }) => ({ ok: +output === +${reading('wanted.txt')} })`,
  });
  const verdictWith = async (files) => (await report(write(dir, files), ['run'], options)).results[0].verdict;
  expect([
    await verdictWith({ 'problems/sum/input.txt': '1 2', 'problems/sum/wanted.txt': '3' }),
    await verdictWith({ 'problems/sum/wanted.txt': '4' }),
    await verdictWith({ 'problems/sum/input.txt': '2 2' }),
  ]).toEqual(['AC', 'WA', 'AC']);
});

test('a judge error is never stored', async () => {
  const { reused } = ownWorkspace({
    'problems/sum/problem.yaml': 'checker: { program: c.ts }',
    'problems/sum/c.ts': 'export default () => null',
  });
  expect([await reused(), await reused()]).toEqual(['000', '000']);
});

test('a program that is killed from outside is run again, and one that is always killed is not stored', async () => {
  const { dir, options } = ownWorkspace({
    'problems/sum/cases.yaml': 'all: [{ input: 1 2, output: 3 }]',
    'submissions/a/sum.c': SUM_C.replace('printf', 'sleep(2); printf'),
    'submissions/b/sum.c': '#include <signal.h>\nint main(void) { raise(SIGKILL); }',
  });
  const running = report(dir, ['run', 'submissions/a'], options);
  process.kill(await until(() => processesUnder(join(dir, 'cache/builds'))[0]), 'SIGKILL');
  expect((await running).results[0].cases).toMatchObject([{ verdict: 'AC', repeats: ['killed'] }]);
  await report(dir, ['run', 'submissions/b'], options);
  const { results } = await report(dir, ['run', 'submissions/b'], options);
  expect(results[0].cases).toMatchObject([{ verdict: 'RE', repeats: ['killed'], reused: false }]);
});

test('a run that was killed resumes where it stopped', async () => {
  const { dir, options, reused } = ownWorkspace({
    'submissions/a/sum.c': SUM_C.replace('printf', 'if (a == 5) sleep(2); printf'),
  });
  const running = umpire(dir, ['grade', '--jobs', '1'], options);
  const results = join(dir, 'cache/results');
  const stored = () =>
    readdirSync(results)
      .map((name) => read(results, name))
      .join('')
      .match(/"AC"/g)?.length;
  await until(
    () => readdirSync(dir).includes('cache') && readdirSync(join(dir, 'cache')).includes('results') && stored() === 2,
  );
  running.kill('SIGKILL');
  await running;
  expect(await reused()).toBe('110');
  expect(readdirSync(join(dir, 'cache/scratch'))).toEqual([]);
});

test('the cache is pruned to its limit, and still works', async () => {
  const { dir, options, reused } = ownWorkspace();
  await umpire(dir, ['grade'], { env: { ...options.env, UMPIRE_CACHE_MB: '0' } });
  expect(['builds', 'results'].flatMap((section) => readdirSync(join(dir, 'cache', section)))).toEqual([]);
  expect([await reused(), await reused()]).toEqual(['000', '111']);
});

test('a call that fails on a case that a serial run skips changes nothing', async () => {
  const dir = folder({
    'problems/f/problem.yaml': 'function: { parameters: { n: int }, returns: int }',
    'problems/f/cases.yaml': 'all: [{ input: { n: 1 }, output: 1 }, { input: { n: 2 }, output: 2 }]',
    'f.js':
      "const solution = (n) => (n === 1 ? new Promise((done) => setTimeout(done, 500, 0)) : require('fs').writeSync(3, '!no'));",
  });
  expect((await report(dir, ['run', 'f.js', '--fail-fast', '--jobs', '2'])).results).toMatchObject([{ verdict: 'WA' }]);
});
