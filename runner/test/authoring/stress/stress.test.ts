import { expect, test } from 'vitest';
import { folder, ROOT, read, report, SUM_C, umpire } from '../../support/umpire.ts';

const onBundled = (path) =>
  report(ROOT, ['stress', `problems/${path}`, '--seed', '1', '--runs', '400', '--out', folder()]);

test.each(['off-by-one-rectangle.ts', 'zero-stands.js'])('%s shrinks to at most 3 × 3 with 2 skills', async (name) => {
  const { failure, exitCode } = await onBundled(`undestroyed-buildings/solutions/${name}`);
  const { board, skill } = JSON.parse(failure.input);
  expect([exitCode, failure.verdict, board.length <= 3, board[0].length <= 3, skill.length <= 2]).toEqual([
    1,
    'WA',
    true,
    true,
    true,
  ]);
  expect(JSON.parse(failure.actual)).not.toBe(JSON.parse(failure.expected));
});

test.each(['cross-bomb/solutions/no-gravity.ts', 'crazy-robot/solutions/swapped-directions.ts'])(
  '%s shrinks to a size of at most 3',
  async (path) => {
    const { failure } = await onBundled(path);
    expect(failure.verdict).toBe('WA');
    expect(Number.parseInt(failure.input, 10)).toBeLessThanOrEqual(3);
  },
);

const listProgram = (step) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n, x, sum = 0; scanf("%d", &n); for (int i = 0; i < n; i++) { scanf("%d", &x); ${step} } printf("%d\\n", sum); }`;
const LIST = {
  'problems/list/cases.yaml':
    '# kept\nrandom: # also kept\n  - generate: { n: 1..500 }\n  # the last word\nlarge: [{ generate: { n: 900 } }]\n',
  'problems/list/generate.ts':
    "export default (random, { n }) => [n, random.array(n, () => random.int(0, 1000)).join(' ')].join('\\n');",
  'problems/list/solutions/reference.c': listProgram('sum += x;'),
  'right.c': listProgram('sum = x + sum;'),
  'rare.c': listProgram('sum += x == 777 ? 0 : x;'),
};

test('a failure deep in a long list shrinks to its one element, the same at any --jobs', async () => {
  const dir = folder(LIST);
  const [one, four] = await Promise.all(
    ['1', '4'].map((jobs) => report(dir, ['stress', 'rare.c', '--seed', '3', '--jobs', jobs])),
  );
  expect(one).toMatchObject({
    format: 1,
    failure: { verdict: 'WA', input: '1\n777\n', expected: '777\n', actual: '0\n' },
  });
  expect(four).toEqual(one);
});

test('a generator that draws its own length in a plain loop shrinks too', async () => {
  const generator =
    "export default (random) => { const all = [random.int(1, 200)]; while (all.length <= all[0]) all.push(random.int(700, 800)); return all.join(' '); }";
  const { failure } = await report(folder({ ...LIST, 'problems/list/generate.ts': generator }), [
    'stress',
    'rare.c',
    '--seed',
    '1',
  ]);
  expect(failure.input).toBe('1 777\n');
});

test('a right solution gives no failure', async () => {
  expect(await report(folder(LIST), ['stress', 'right.c', '--runs', '60'])).toMatchObject({
    exitCode: 0,
    runs: 60,
    failure: null,
  });
});

test('a solution that is too large is shown the full-size case', async () => {
  const greedy = listProgram(
    'sum += x; if (n > 600) for (volatile char *p = malloc(99999), *end = p + 99999; p < end; p += 999) *p = 1;',
  );
  const dir = folder({ ...LIST, 'problems/list/problem.yaml': 'limits: { memory: 32MB }', 'greedy.c': greedy });
  const { failure } = await report(dir, ['stress', 'greedy.c', '--save']);
  expect([failure.verdict, failure.input.split('\n')[0]]).toEqual(['MLE', '900']);
  const [{ cases }] = (await report(dir, ['run', 'greedy.c'])).results;
  expect(cases.at(-1)).toMatchObject({
    group: 'large',
    name: expect.stringMatching(/^found-/),
    verdict: 'MLE',
    input: expect.stringContaining(failure.input.slice(0, 99)),
  });
});

test('--save adds the case and changes nothing else in the file', async () => {
  const before = `\ufeff${LIST['problems/list/cases.yaml'].replaceAll('\n', '\r\n')}`;
  const dir = folder({ ...LIST, 'problems/list/cases.yaml': before });
  const { stdout } = await umpire(dir, ['stress', 'rare.c', '--seed', '3', '--save']);
  const [, id] = /Saved in cases.yaml as (\S+)\./.exec(stdout);
  expect(
    read(dir, 'problems/list/cases.yaml').replace(/ {2}- name: found.*\r\n {4}input: \|\r\n {6}1\r\n {6}777\r\n/, ''),
  ).toBe(before);
  expect((await report(dir, ['run', 'rare.c', '--case', id])).results[0].cases).toMatchObject([
    { verdict: 'WA', input: '1\n777\n' },
  ]);
  const again = /To see it again:\n {2}umpire (.*)/.exec(stdout)[1].split(' ');
  expect((await report(dir, again)).failure.input).toBe('1\n777\n');
});

test.each(['gen.js 1..1000 {seed}', `${process.execPath} gen.js 1..1000`])(
  'three files are enough, with --generator %j',
  async (generator) => {
    const dir = folder({
      'gen.js': 'console.log(process.argv[2], 0 * process.argv[3]);',
      'brute.c': SUM_C,
      'fast.c': SUM_C.replace('a + b', 'a > 5 ? 0 : a + b'),
    });
    const { stdout, exitCode } = await umpire(dir, [
      'stress',
      'fast.c',
      '--against',
      'brute.c',
      '--generator',
      generator,
      '--seed',
      '1',
    ]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/│ 6 0\n(?![\s\S]*put a range)/)]);
  },
);

test('an invalid input is the generator’s fault', async () => {
  const dir = folder({ ...LIST, 'problems/list/validate.ts': "export default (input) => input.int('n', -2, -1);" });
  expect(await umpire(dir, ['stress', 'rare.c', '--seed', '3'])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('the generator made an invalid input'),
  });
});
