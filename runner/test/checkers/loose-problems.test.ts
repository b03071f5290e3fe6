/** The checkers for programs that prompt, through the real command. */

import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { Evidence } from '../../src/web/components/evidence.tsx';
import { folder, report, umpire, under } from '../support/umpire.ts';

const SUM = 'a, b = map(int, input("Two values: ").split())\nprint(f"Sum:{a + b}.")\n';
const workspace = (files, source = SUM) => folder({ ...under('problems/p', files), 'p.py': source });

test('a problem, a group and a case each choose a checker, for the output and for files', async () => {
  const dir = workspace(
    {
      'problem.yaml': 'checker: contains\ngroups: { b: { checker: regex } }',
      'cases.yaml': `a:
  - { input: 3 4, output: 7 }
  - { input: 13 4, output: 7 }
  - { input: 3 4, output: 7.00, checker: numbers }
  - { input: 3 4, writes: { log: "4\\n3" }, checker: { anyOrder: true } }
b:
  - { input: 3 4, output: 'Sum:\\d\\.$', writes: { log: ^4$ } }
  - { input: 3 4, writes: { log: ^5$ } }
`,
    },
    `${SUM}try: open("log", "w").write(f"{a}\\n{b}\\n")\nexcept OSError: pass`,
  );
  const { cases } = (await report(dir, ['run', 'p.py'])).results[0];
  expect(cases.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'AC', 'AC', 'AC', 'WA']);
  expect(cases[5].message).toBe('log: nothing in the output matches /^5$/');
  const page = renderToString(h(Evidence, { item: cases[1] }));
  expect([page.includes('Expected to contain'), page.includes('diff')]).toEqual([true, false]);
});

const LIST = 'function: { name: f, parameters: { n: int }, returns: "int[]" }\n';

test('a function may return its list in any order', async () => {
  const files = {
    'problem.yaml': `${LIST}checker: { anyOrder: true }`,
    'cases.yaml': 'all: [{ input: { n: 2 }, output: [1, 0] }, { input: { n: 2 }, output: [1, 1] }]',
  };
  const { results } = await report(workspace(files, 'def f(n): return list(range(n))'), ['run', 'p.py']);
  expect(results[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});

test.each([
  [
    {
      'problem.yaml': 'checker: regex',
      'solutions/reference.py': SUM,
      'bad.txt': 'a**\r\n',
      'cases.yaml': `all:
  - { input: 1, output: "(a" }
  - { input: 1, output: "(?=a)" }
  - { input: 1 }
  - { input: 1, writes: { a: { from: reference } } }
  - { input: 1, output: { file: bad.txt } }
  - { input: 1, checker: { type: contains, tolerance: 1 } }
  - { input: 1, checker: { type: numbers, ignoreCase: true } }
  - { input: 1, checker: { type: exact, anyOrder: true } }
  - { input: 1, checker: { exactIntegers: true } }
  - { input: 1, checker: { anyOrder: maybe } }
`,
    },
    [
      /:2.*missing closing \) in \(a$/m,
      /:3.*lookaround/,
      /:4.*reference cannot supply/,
      /:5.*reference cannot supply/,
      /:6.*not a valid pattern/,
      /:7.*a tolerance compares/,
      /:8.*ignores all that is not a number/,
      /:9.*not with exact/,
      /:10.*goes with a tolerance/,
      /:11.*true, false or deep/,
    ],
  ],
  [
    {
      'problem.yaml': `${LIST.replace('[]', '')}checker: contains\ngroups: { all: { checker: { anyOrder: true } } }`,
      'cases.yaml': 'all: [{ input: { n: 1 }, output: 1, checker: regex }]',
    },
    [/problem.yaml:2.*"contains" looks in printed text/, /problem.yaml:3.*returns int/, /cases.yaml:1.*"regex"/],
  ],
])('what makes no sense is refused at its line: %#', async (files, complaints) => {
  const { exitCode, stderr } = await umpire(workspace(files), ['run', 'p.py']);
  expect(exitCode).toBe(2);
  for (const complaint of complaints) expect(stderr).toMatch(complaint);
});

test('verify warns of cases that wrong outputs would pass', async () => {
  const dir = workspace({
    'solutions/reference.py': 'print(max(map(int, input().split())), "wins")',
    'cases.yaml': `all:
  - { name: sound, input: 1 2, output: 2 wins, checker: numbers }
  - { name: echo, input: 1 3, output: 3, checker: contains }
  - { name: empty, input: 1 4, output: '4?', checker: regex }
  - { name: small, input: 1 5, checker: { tolerance: 1e-6 } }
  - { name: large, input: 1 2000000, checker: { tolerance: 1e-6 } }
  - { name: exact, input: 1 3000000, checker: { tolerance: 1e-6, exactIntegers: true } }
`,
  });
  const { stdout, exitCode } = await umpire(dir, ['verify']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/accepts an empty output on all\/empty$/m);
  expect(stdout).toMatch(/accepts an echo of the input on all\/echo$/m);
  expect(stdout).toMatch(/wrong integer pass on all\/large; add "exactIntegers/);
});

test('stress takes no pattern from the reference', async () => {
  const dir = workspace({
    'problem.yaml': 'checker: regex',
    'generate.ts': 'export default () => "3 4"',
    'solutions/reference.py': SUM,
    'cases.yaml': 'all: [{ generate: {}, output: Sum }]',
  });
  expect(await umpire(dir, ['stress', 'p.py'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('cannot supply a pattern'),
  });
});
