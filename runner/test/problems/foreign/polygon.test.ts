import { expect, test } from 'vitest';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { wordsOf } from '../../../src/problems/foreign/polygon/tests.ts';
import { loadProblem, readProblemName } from '../../../src/problems/load.ts';
import { statementsOf } from '../../../src/server/statement.ts';
import { folder, report, under } from '../../support/umpire.ts';

const load = (files) => loadProblem(folder(files), new Languages(BUILT_IN_LANGUAGES));
const outline = ({ groups }) =>
  groups.map((one) => [one.name, one.points, one.scoring, ...one.needs, one.cases.map(({ name }) => name)].join(' '));
const source = (path, type = 'python.3') => `<source path="${path}" type="${type}"/><binary path="a.exe"/>`;
const solution = (tag, name, type = 'python.3', more = '') =>
  `<solution tag="${tag}">${source(`solutions/${name}`, type)}${more}</solution>`;
const CHECKER = `<checker type="testlib">${source('files/check.py')}</checker>`;
const SCORING = { 'files/check.py': 'print("points 1")' };

function xml(tests, { groups = '', judging = '', files = '', assets = '' } = {}) {
  return `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="p"><names><name language="russian" value="Два"/><name language="english" value="A &amp; B"/></names>
<judging ${judging}><testset name="tests"><time-limit>1500</time-limit><memory-limit>536870912</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>${tests.map((one) => `<test ${one}/>`).join('')}</tests><groups>${groups}</groups></testset></judging>
<files>${files}</files><assets>${assets}</assets></problem>`;
}

function full(tests, parts = {}) {
  const paths = tests.flatMap((_, at) => [`tests/0${at + 1}`, `tests/0${at + 1}.a`]);
  return { 'problem.xml': xml(tests, parts), ...Object.fromEntries(paths.map((path) => [path, '1\r\n'])) };
}

const group = (name, policy, ...needs) =>
  `<group name="${name}" points-policy="${policy}"><dependencies>${needs.map((one) => `<dependency group="${one}"/>`).join('')}</dependencies></group>`;

test('a package without points is passed or failed whole, however its problem.xml was saved', () => {
  const files = full(['sample="true"', '', '']);
  for (const saved of [files['problem.xml'], Buffer.from(`\ufeff${files['problem.xml']}`, 'utf16le')]) {
    const problem = load({ ...files, 'problem.xml': saved });
    expect(problem).toMatchObject({ title: 'A & B', limits: { timeMs: 1500, memoryKb: 512 * 1024 } });
    expect(outline(problem)).toEqual(['samples 0 all 01', 'tests 100 all samples 02,03']);
  }
});

test('groups keep their policies, come after what they need, and show only their samples', () => {
  const tests = ['group="1" points="30" sample="true"', 'group="1"', 'group="2" points="20"', 'group="2" points="50"'];
  const problem = load({
    ...full(tests, {
      groups: group(1, 'complete-group', 2) + group(2, 'each-test'),
      assets: `${CHECKER}<validators><validator>${source('files/v.py')}</validator></validators>`,
    }),
    ...SCORING,
    'files/v.py': '',
  });
  expect(outline(problem)).toEqual(['samples 0 each 01', '2 70 each 03,04', '1 30 all 2 01,02']);
  const [samples, second, first] = problem.groups;
  expect([samples.public, second.public, first.public]).toEqual([true, false, false]);
  expect(second.cases.map(({ weight, fullScore }) => [weight, fullScore])).toEqual([
    [20, 20],
    [50, 50],
  ]);
  expect(first.checking.fullScore).toBe(30);
  expect(problem.notes).toEqual([expect.stringMatching(/under complete-group.*: 1$/)]);
  expect(first.validators[0].arguments).toEqual(['--testset', 'tests', '--group', '1']);
});

test('a group that Polygon calls samples keeps its points, and its secret tests', () => {
  const problem = load(full(['group="samples" points="5"', 'group="b" points="5"']));
  expect(outline(problem)).toEqual(['samples-2 5 each 01', 'b 5 each 02']);
  expect(problem.groups[0].public).toBe(false);
});

test('a checker’s points may be a percentage', () => {
  const judging = 'treat-points-from-checker-as-percent="true"';
  const { groups, notes } = load({ ...full(['points="7"'], { judging, assets: CHECKER }), 'files/check.py': '_pc(5)' });
  expect(notes).toEqual([expect.stringContaining('_pc(n)')]);
  expect(groups[0]).toMatchObject({ points: 7, checking: { fullScore: 100 } });
});

test('solutions are expected to do as their tags say, and those that cannot be run are left out', () => {
  const extra = '<extra-tags><extra-tag group="a" tag="accepted"/></extra-tags>';
  const listed = [
    solution('accepted', 'a.py', 'python.pypy3-64'),
    solution('main', 'b.py', 'python.2'),
    solution('do-not-run', 'c.py'),
    solution('time-limit-exceeded-or-memory-limit-exceeded', 'd.py', 'python.3', extra),
  ];
  const problem = load({
    ...full(['group="a"'], { assets: `<solutions>${listed.join('')}</solutions>` }),
    ...under('solutions', { 'a.py': '', 'b.py': '', 'c.py': '', 'd.py': '' }),
  });
  expect(problem.reference).toBe('solutions/a.py');
  expect(problem.solutions).toEqual([
    { path: 'solutions/a.py', expected: ['AC'], language: 'pypy' },
    { path: 'solutions/d.py', expected: ['TLE', 'MLE'], groups: { a: ['AC'] } },
  ]);
  expect(problem.notes.join()).toMatch(/cannot build: b\.py/);
});

test('a solution that prints with %I64d gives no answers', () => {
  const assets = `<solutions>${solution('main', 'a.c', 'c.gcc')}${solution('accepted', 'b.py')}</solutions>`;
  const { reference } = load({ ...full([''], { assets }), 'solutions/a.c': '"%I64d"', 'solutions/b.py': '' });
  expect(reference).toBe('solutions/b.py');
});

test('a command’s words stay as they are', () => {
  expect(wordsOf(`gen  007 1..5 "a b" -s="" it's`)).toEqual(['gen', '007', '1..5', 'a b', '-s=', "it's"]);
});

test.each([
  [{ 'problem.xml': '<problem short-name="p">\n<judging></problem>' }, /problem\.xml:2: this is not well-formed XML/],
  [{ 'problem.xml': '', 'tests/01': '', 'tests/01.a': '' }, /problem\.xml:1: this is not well-formed XML/],
  [{ 'problem.xml': '<?xml version="1.0"?>\n<problem revi', 'tests/01': '', 'tests/01.a': '' }, /not well-formed XML/],
  [{ 'problem.xml': xml(['']) }, /lacks tests that no command makes: tests\/01/],
  [{ 'problem.xml': xml(['cmd="gen 1"']) }, /so is its generator, "gen"/],
  [{ 'problem.xml': xml(['cmd="gen 1 | sort"']) }, /not support the command/],
  [{ 'problem.xml': xml(['']), 'tests/01': '' }, /lacks 1 answer, and has no right solution/],
  [full(['points="many"']), /points: expected a number, got "many"/],
  [full([''], { judging: 'run-count="2"' }), /run-count/],
  [
    { ...full(['']), 'problem.xml': xml(['']).replace('<files>', '<tags><tag value="run-twice"/></tags>$&') },
    /run-twice/,
  ],
  [full([''], { assets: `<scorer>${source('s.py')}</scorer>` }), /own scorer/],
  [full([''], { assets: '<checker><binary path="check.exe"/></checker>' }), /a built program is never run/],
  [full([''], { assets: `<checker>${source('check.dpr', 'delphi.7')}</checker>` }), /check\.dpr \(delphi\.7\)/],
  [
    full(['group="a"', 'group="b"'], { groups: group('a', 'each-test', 'b') + group('b', 'each-test', 'a') }),
    /each other/,
  ],
  [{ '01': '', '01.a': '', '02': '' }, /02: this input has no answer/],
])('mistake %# is named', (files, message) => {
  expect(() => load(files)).toThrow(message);
});

test('01 and 01.a are a case', () => {
  expect(outline(load({ 'tests/01': '', 'tests/01.a': '' }))).toEqual(['tests 100 each tests-01']);
});

test('a statement has its headings, and not the commands for its examples', () => {
  const tex = String.raw`\begin{problem}{Sum}{in}{out}{1 second}{1 MB}
\InputFile
Two \t{ints}.
\Examples
\begin{example}\exmpfile{a}{b}%
\end{example}
\end{problem}`;
  expect(statementsOf(folder({ 'statements/russian/problem.tex': tex }))).toEqual({
    ru: '<h1>Sum</h1>\n<h2>Input</h2>\n<p>Two <code>ints</code>.</p>\n',
  });
});

async function judged(files, solutions) {
  const { results } = await report(folder({ ...under('p', files), ...solutions }), [
    'run',
    ...Object.keys(solutions),
    '--problem',
    './p',
  ]);
  return Object.keys(solutions).map((name) => results.find(({ path }) => path.endsWith(name)));
}

test('a standard package makes its tests and answers, and its solutions use named files', async () => {
  const double = 'open("out.txt", "w").write(str(2 * int(open("in.txt", newline="").read().rstrip("\\n"))))';
  const tests = ['points="1"', 'cmd="gen 1..5 007" points="2"', 'cmd="gen" from-file="3" points="4"'];
  const [right, partial, printing] = await judged(
    {
      'problem.xml': xml(tests, {
        judging: 'input-file="in.txt" output-file="out.txt"',
        files: `<executables><executable>${source('files/gen.py')}</executable></executables>`,
        assets: `${CHECKER}<solutions>${solution('main', 'a.py')}</solutions>`,
      }),
      'tests/01': '1\r\n',
      // It is for an input that the package lacks.
      'tests/02.a': '999\r\n',
      'files/gen.py': 'import sys\nif sys.argv[1:] == ["1..5", "007"]: print(2)\nelse: open("03", "w").write("4")',
      'files/check.py': `import sys
n, out, answer = (int(open(path).read()) for path in sys.argv[1:])
if out != answer: print("points 0.5", file=sys.stderr); sys.exit(7)`,
      'solutions/a.py': double,
    },
    { 'right.py': double, 'partial.py': 'open("out.txt", "w").write("8")', 'printing.py': 'print(2)' },
  );
  expect([right, partial, printing].map(({ verdict, score }) => [verdict, score])).toEqual([
    ['AC', 7],
    ['WA', 5],
    ['WA', 0],
  ]);
  expect(printing.message).toContain('it did not write out.txt');
});

test('a grader is built with solutions, and an accepted one answers where the main one does not compile', async () => {
  const resource = (name) =>
    `<file path="files/${name}" for-types="c.*"><assets><asset name="solution"/></assets></file>`;
  const twice = '#include "twice.h"\nint twice(int n) { return 2 * n; }';
  const results = await judged(
    {
      'problem.xml': xml([''], {
        files: `<resources>${resource('grader.c')}${resource('twice.h')}<file path="files/other.c"/></resources>`,
        assets: `<solutions>${solution('main', 'a.c', 'c.gcc')}${solution('accepted', 'b.c', 'c.gcc')}</solutions>`,
      }),
      'tests/01': '4\n',
      'files/grader.c': '#include <stdio.h>\n#include "twice.h"\nint main() { printf("%d", twice(4)); }',
      'files/twice.h': 'int twice(int n);',
      'files/other.c': 'no part of it',
      'solutions/a.c': '#include <windows.h>',
      'solutions/b.c': twice,
    },
    { 'right.c': twice, 'other.py': 'print(8)' },
  );
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'CE']);
});

test('what the interactor writes for the main solution is the checker’s answer', async () => {
  const results = await judged(
    {
      'problem.xml': xml(['points="10"'], {
        assets: `${CHECKER}<interactor>${source('files/talk.py')}</interactor><solutions>${solution('main', 'a.py')}</solutions>`,
      }),
      'tests/01': '4\n',
      'files/talk.py': 'import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], "w").write(input())',
      'files/check.py': `import sys
if open(sys.argv[2]).read() != open(sys.argv[3]).read(): print("points 3", file=sys.stderr); sys.exit(7)`,
      'solutions/a.py': 'print(2 * int(input()))',
    },
    { 'right.py': 'input()\nprint(8)', 'wrong.py': 'input()\nprint(9)' },
  );
  expect(results.map(({ score, message }) => score ?? message)).toEqual([10, 3]);
});

test('where a grader starts the program, files are matched to the problem as libraries', () => {
  const files =
    '<resources><file path="grader.c" for-types="c.*"><assets><asset name="solution"/></assets></file></resources>';
  const dir = folder({ ...full([''], { files }), 'grader.c': 'int main() {}' });
  expect(readProblemName(dir, new Languages(BUILT_IN_LANGUAGES)).wanted.libraryIn).toEqual(['c']);
});
