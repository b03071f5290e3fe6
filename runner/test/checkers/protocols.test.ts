import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { FIXTURES, folder, read, report, SUM_C, write } from '../support/umpire.ts';

function copyOfKinds(files = {}) {
  const dir = folder();
  cpSync(join(FIXTURES, 'kinds'), dir, { recursive: true });
  return write(dir, files);
}

const c = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) { ${body} }`;

test('each kind of checker and interactor passes verify, with partial scores', async (context) => {
  need(context, 'python');
  const { problems, exitCode } = await report(copyOfKinds(), ['verify']);
  expect(exitCode, JSON.stringify(problems.flatMap(({ findings }) => findings))).toBe(0);
  const scores = problems.slice(0, 3).map(({ solutions }) => solutions.map(({ result }) => result.score));
  expect(scores).toEqual(Array(3).fill([100, 25, 0]));
});

test.each([
  ['a module that throws', 'check.ts', 'export default () => { throw new Error("oops"); }'],
  ['a module that returns true', 'check.ts', 'export default () => true'],
  ['a module that gives too high a score', 'check.ts', 'export default () => ({ ok: true, score: 2 })'],
  ['a module that hangs', 'check.ts', 'export default () => new Promise(() => {})'],
  ['a program that aborts', 'check.c, protocol: testlib', c('abort();')],
  ['a program that hangs', 'check.c, protocol: testlib', c('sleep(9);')],
  ['a testlib program that reports its own failure', 'check.c, protocol: testlib', c('return 3;')],
  ['a testlib program whose runtime exits with 1', 'check.js, protocol: testlib', 'null.x;'],
  ['a Kattis program that exits with 0', 'check.c, protocol: kattis', c('return 0;')],
  ['a program that does not compile', 'check.c, protocol: kattis', 'int main('],
])('%s as the checker is a judge error', async (_, program, source) => {
  const dir = folder({
    'problems/p/cases.yaml': 'samples: [{ input: 1 2, output: 3 }]',
    'problems/p/problem.yaml': `limits: { tools: 300ms }\nchecker: { program: ${program} }`,
    [`problems/p/${program.split(',')[0]}`]: source,
    'a.c': SUM_C,
  });
  expect(await report(dir, ['run', 'a.c'])).toMatchObject({
    exitCode: 3,
    results: [{ verdict: 'JE', score: null, message: expect.stringContaining('check.') }],
  });
});

test('a testlib partial result is read before its exit code', async () => {
  const dir = folder({
    'problems/p/cases.yaml': 'samples: [{ input: 1 2, output: 3 }]',
    'problems/p/problem.yaml': 'checker: { program: check.c, protocol: testlib }',
    'problems/p/check.c': c('fprintf(stderr, "%3000s\\npartially correct (3) close %3000s.", "debug", ""); return 3;'),
    'a.c': SUM_C,
  });
  expect((await report(dir, ['run', 'a.c'])).results).toMatchObject([{ verdict: 'WA', score: 3 }]);
});

const SOLUTIONS = {
  right: ['AC', read(FIXTURES, 'kinds/problems/guess-module/solutions/reference.c')],
  'right-without-reading-the-reply': ['AC', c('puts("700");')],
  'right-then-crashes': ['RE', c('puts("700"); fflush(stdout); getchar(); usleep(50000); abort();')],
  'right-then-sleeps': ['TLE', c('puts("700"); fflush(stdout); sleep(9);')],
  'exits-at-once': ['WA', c('return 0;')],
  'crashes-at-once': ['RE', c('abort();')],
  'forgets-to-flush': ['TLE', c('alarm(9); puts("700"); getchar();')],
  'rejected-then-crashes': ['WA', c('puts("what"); fflush(stdout); getchar(); abort();')],
  'rejected-then-sleeps': ['WA', c('puts("what"); fflush(stdout); sleep(9);')],
  'rejected-and-keeps-writing': ['WA', c('for (int i = 0; i < 1000000; i++) puts("1");')],
};

const TESTLIB = {
  'problems/guess-testlib/cases.yaml': 'samples: [{ input: 700 }]',
  'problems/guess-testlib/problem.yaml':
    'interactor: { program: interact.c, protocol: testlib }\nlimits: { time: 300ms }',
  'problems/guess-testlib/interact.c': read(FIXTURES, 'kinds/problems/guess-kattis/interact.c').replace(
    'RIGHT = 42, WRONG = 43',
    'RIGHT = 0, WRONG = 1',
  ),
};

describe.each(['guess-module', 'guess-kattis', 'guess-testlib'])('%s', (problem) => {
  test('the verdict is right whichever side ends first', async () => {
    const files = Object.entries(SOLUTIONS).map(([name, [, source]]) => [`submissions/${name}/a.c`, source]);
    const { results } = await report(copyOfKinds({ ...TESTLIB, ...Object.fromEntries(files) }), [
      'run',
      'submissions',
      '--problem',
      problem,
    ]);
    const verdicts = Object.fromEntries(results.map(({ author, verdict }) => [author, verdict]));
    expect(verdicts).toEqual(Object.fromEntries(Object.entries(SOLUTIONS).map(([name, [verdict]]) => [name, verdict])));
  });
});

test.each([
  ['guess-module', 'interact.ts', 'export default ({ readLine }) => readLine().x.y'],
  ['guess-module', 'interact.ts', 'export default () => new Promise(() => {})'],
  ['guess-kattis', 'interact.c', c('getchar(); abort();')],
  ['guess-kattis', 'interact.c', c('sleep(20);')],
])('an interactor that crashes or hangs is a judge error: %s %#', async (problem, name, source) => {
  const settings = read(FIXTURES, 'kinds/problems', problem, 'problem.yaml').replace('300ms', '300ms, tools: 300ms');
  const dir = copyOfKinds({
    [`problems/${problem}/${name}`]: source,
    [`problems/${problem}/problem.yaml`]: settings,
    'a.c': SOLUTIONS.right[1],
  });
  expect((await report(dir, ['run', 'a.c', '--problem', problem])).results).toMatchObject([
    { verdict: 'JE', score: null, message: expect.stringMatching(/^(?!.*compile).*interact/s) },
  ]);
});

test('a group’s own comparison holds in that group alone', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': 'strict: [{ input: 1 2, output: 3.0 }]\nloose: [{ input: 1 2, output: 3.0 }]',
    'problems/sum/problem.yaml': 'groups: { loose: { checker: { tolerance: 1e-9 } } }',
    'sum.c': SUM_C,
  });
  const { results } = await report(dir, ['run', 'sum.c']);
  expect(results[0].cases.map(({ verdict }) => verdict)).toEqual(['WA', 'AC']);
});
