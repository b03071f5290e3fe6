import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keyOfWork } from '../../src/judge/time/keys.ts';
import { warnOfNewLimits } from '../../src/judge/time/new-limits.ts';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { limitBy } from '../../src/model/time-limit.ts';
import { loadProblem } from '../../src/problems/load.ts';
import { Records } from '../../src/storage/records.ts';
import { courseWithUsers, startServer } from '../support/server.ts';
import { folder, read, report, resultFor, SUM_C, umpire, under, until, write } from '../support/umpire.ts';

const PLAIN = { timeFactor: 1, extraTimeMs: 0 };
/** It doubles a number, after this much work on one above 5. */
const busy = (ms) =>
  `import time\nn = int(input())\nwhile n > 5 and time.process_time() < ${ms / 1000}: pass\nprint(2 * n)\n`;
const CASES = 'samples:\n  - input: 1\nsmall:\n  - input: 2\nfull:\n  - input: 9\n';

test.each([
  [5, 1000, 0, PLAIN, 1000],
  [5, 1000, 200, PLAIN, 1000],
  [5, 1000, 201, PLAIN, 2000],
  [1.1, 100, 1000, PLAIN, 1100],
  [2, 250, 260, PLAIN, 750],
  [3, 1000, 3000, { timeFactor: 3, extraTimeMs: 2000 }, 3000],
  [90, 1000, 9000, PLAIN, 300_000],
])('a factor of %d and a step of %d ms make %d ms a limit', (factor, stepMs, ms, allowance, limit) => {
  const timings = [
    { ms: 0, allowance: PLAIN },
    { ms, allowance },
  ];
  expect(limitBy({ factor, stepMs }, timings)).toBe(limit);
});

const NEW = 'problem_format_version: 2025-09\n';

test.each([
  ['', true, [5, 1000, 2]],
  ['limits: { time_multiplier: 3.5, time_safety_margin: 4 }', true, [3.5, 1000, 4]],
  ['limits: { time_multiplier: soon }', true, [5, 1000, 2]],
  [NEW, true, [2, 1000, 1.5]],
  [`${NEW}limits: { time_multipliers: { ac_to_time_limit: 3 }, time_resolution: 0.25 }`, true, [3, 250, 1.5]],
  [`${NEW}limits: { time_limit: 4, time_multipliers: { time_limit_to_tle: 4 } }`, undefined, [2, 1000, 4]],
])('a package with "%s" has its format’s rule', (settings, isAuto, rule) => {
  const files = { 'data/secret/1.in': '1\n', 'data/secret/1.ans': '2\n', 'submissions/accepted/a.py': busy(0) };
  const { limits, timeRule } = loadProblem(
    folder({ ...files, 'problem.yaml': `name: P\n${settings}` }),
    new Languages(BUILT_IN_LANGUAGES),
  );
  expect([limits.auto, Object.values(timeRule)]).toEqual([isAuto, rule]);
});

test('the key of a measurement is the same in every release', () => {
  const cases = [{ given: { input: { hash: 'a', size: 1 } } }];
  const problem = { allowances: false, groups: [{ limits: { auto: true }, cases }] };
  expect(keyOfWork(problem, [{ read: () => ({ files: [{ text: 'x' }] }) }])).toBe(
    '3f3bf2bcbefdcae33fe73195324a3d43c6d88288',
  );
});

test('the first record stands, and a damaged copy is mended from the other', () => {
  const [one, other] = [folder(), folder()].map((root) => new Records({ root }, 'test', Number.isFinite));
  expect([one.add('a', 1), other.add('a', 2)]).toEqual([1, 1]);
  write(process.env.XDG_STATE_HOME, { 'umpire/test/a.json': '{' });
  expect(one.get('a')).toBe(1);
  expect(read(process.env.XDG_STATE_HOME, 'umpire/test/a.json')).toBe('1');
});

test('a solution that is timed on some cases bears on the limit by those alone', async () => {
  const partial = busy(0).replace('n > 5 and time.process_time() < 0', 'time.process_time() < (n if n > 5 else n / 5)');
  const timed = async (list) => {
    const settings = `limits: { time: auto, timeStep: 10ms }\nsolutions: { partial.py: { full: TLE, timed: ${list} } }`;
    const files = { 'cases.yaml': CASES, 'solutions/reference.py': `${busy(0)}# timed on ${list}\n` };
    const dir = folder(under('p', { ...files, 'problem.yaml': settings, 'solutions/partial.py': partial }));
    return umpire(dir, ['run', 'p/solutions/reference.py', '--problem', './p', '--json'], { reject: false });
  };
  const { timeMs } = JSON.parse((await timed('[samples, small/1]')).stdout).results[0].limits;
  expect(timeMs).toBeGreaterThanOrEqual(3 * 390);
  expect(timeMs).toBeLessThan(9000);
  expect((await timed('[smal]')).stderr).toMatch(/problem.yaml:2.*there is no group or case "smal".*small/);
});

test('an automatic limit is measured once, kept, shown and handed out', async () => {
  const settings = 'limits: { time: auto, timeStep: 10ms }\ngroups: { small: { limits: { time: 5s } } }\n';
  const dir = folder({
    ...under('problems/p', { 'problem.yaml': settings, 'cases.yaml': CASES, 'solutions/reference.py': busy(100) }),
    'broken.py': 'def',
  });
  const env = { UMPIRE_CACHE_DIR: join(dir, 'cache'), XDG_STATE_HOME: join(dir, 'state') };
  const run = async (...words) => {
    const { stdout, stderr } = await umpire(dir, ['run', '--problem', 'p', '--json', ...words], { env });
    return { result: JSON.parse(stdout).results.at(-1), stderr };
  };
  const first = await run('broken.py');
  const { autoTimeMs: limit, verdict, groups } = first.result;
  expect(limit).toBeGreaterThanOrEqual(300);
  expect([verdict, groups.map(({ limits }) => limits.timeMs)]).toEqual(['CE', [limit, 5000, limit]]);
  expect(first.stderr).toMatch(/time limit was measured.*3 × the/s);

  const reference = 'problems/p/solutions/reference.py';
  expect((await run(reference)).result.cases.map(({ reused }) => reused)).toEqual([true, false, true]);

  rmSync(env.UMPIRE_CACHE_DIR, { recursive: true });
  write(join(dir, 'problems/p'), {
    'problem.yaml': `${settings}title: New\nsolutions: { wrong.py: WA }`,
    'solutions/wrong.py': 'print(0)',
  });
  const again = await run(reference, '--fresh', '--case', 'samples/1');
  expect([again.result.limits.timeMs, again.stderr]).toEqual([limit, '']);
  expect(readdirSync(join(env.UMPIRE_CACHE_DIR, 'time-limits'))).toHaveLength(2);

  await umpire(dir, ['export', 'p', '--format', 'student', '--out', 'out'], { env });
  expect(read(dir, 'out/problems/p/problem.yaml')).toContain(`time: "${limit}ms"`);

  write(dir, { 'problems/p/solutions/other.py': busy(400), 'problems/p/solutions/bad.py': 'def' });
  const changed = await run('broken.py');
  expect(changed.result.limits.timeMs).toBeGreaterThanOrEqual(1200);
  expect(changed.stderr).toMatch(/time limit was .* and is now.*without solutions\/bad.py: it does not\s+compile/s);
});

test('without a right solution that passes, no mark is given', async () => {
  const files = { 'problem.yaml': 'limits: { time: auto }', 'cases.yaml': 'all:\n  - { input: 1, output: 2 }' };
  const dir = folder({ ...under('problems/p', files), 'p.py': busy(0) });
  const none = await umpire(dir, ['run', 'p.py']);
  expect([none.exitCode, none.stderr]).toEqual([2, expect.stringMatching(/no right solution to time/)]);
  write(dir, { 'problems/p/solutions/a.py': 'print(3)' });
  const { verdict, message } = resultFor(await report(dir, ['run', 'p.py']), 'p.py');
  expect([verdict, message]).toEqual(['JE', expect.stringContaining('solutions/a.py: it gets WA on all/1')]);
});

test('the server shows and applies an automatic limit, and takes up one that is measured again', async () => {
  const { dir, one } = await courseWithUsers({ 'problems/sum/problem.yaml': 'limits: { time: auto, timeStep: 7s }' });
  // The common cache keeps a copy of the times, so this reference must be like no other.
  write(dir, { 'problems/sum/solutions/reference.c': `${SUM_C}// ${dir}` });
  const env = { XDG_STATE_HOME: join(dir, 'state') };
  const server = await startServer(dir, [], { env });
  try {
    const { languages } = (await server.call(one.token, 'GET', '/api/problems/sum')).json;
    const { verdict, limits } = await server.verdict(one.token, (await server.submit(one.token, SUM_C)).json.id);
    expect([languages[0].timeMs, verdict, limits.timeMs]).toEqual([7000, 'AC', 7000]);

    const records = join(dir, 'state/umpire/time-limits');
    const name = readdirSync(records).find((file) => !file.startsWith('last-'));
    write(records, { [name]: read(records, name).replace(/"ms":[\d.]+/, '"ms":3000') });
    await umpire(dir, ['verify', 'sum'], { env });
    const shown = async () => (await server.call(one.token, 'GET', '/api/problems/sum')).json.languages[0].timeMs;
    await until(async () => (await shown()) === 14_000, 'the new limit');
  } finally {
    await server.stop();
  }
});

test('verify advises a higher limit for a right solution that is too slow, and names a group that is near it', async () => {
  const expected = 'solutions: { near.py: { small: AC, full: TLE } }';
  const dir = folder(
    under('problems/p', {
      'problem.yaml': `limits: { time: 200ms, slowFactor: 4 }\n${expected}`,
      'cases.yaml': CASES,
      'solutions/reference.py': busy(0),
      'solutions/right.py': busy(300),
      'solutions/near.py': busy(500),
    }),
  );
  const { findings } = (await report(dir, ['verify'])).problems[0];
  expect(findings.filter(({ check }) => check === 'time')).toMatchObject([
    { level: 'warning', message: expect.stringMatching(/right.py, 3\d\d ms of 200 ms .* over.*try [67]\d0 ms/) },
    { level: 'warning', message: expect.stringMatching(/near.py in full, 5\d\d ms of 200 ms .*2× below and 4× above/) },
  ]);
});

test('limits that one command measured get one warning', () => {
  const warnings = [];
  const limits = [
    { id: 'b', timeMs: 2000 },
    { id: 'a', timeMs: 500 },
  ];
  for (const some of [[], limits]) warnOfNewLimits(some, (text) => warnings.push(text));
  expect(warnings).toEqual([expect.stringContaining('stored for a (500 ms), b (2 s);')]);
});
