import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkText } from '../../../src/checkers/text-checker.ts';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { statementsOf } from '../../../src/server/statement.ts';
import { folder, read, report, umpire, under } from '../../support/umpire.ts';
import { zip } from '../../support/zip.ts';

const load = (files) => loadProblem(folder(files), new Languages(BUILT_IN_LANGUAGES));
const pair = (path, input = '1\n', answer = '2\n') => ({ [`data/${path}.in`]: input, [`data/${path}.ans`]: answer });
const casesOf = ({ groups }) => groups.flatMap(({ cases }) => cases);
const BASE = { ...pair('sample/1'), ...pair('secret/1'), '.timelimit': '2' };
const MODERN = 'problem_format_version: 2025-09\n';
const LINK = { mode: 0o120777 };
const PLANNED = { 'generators/generators.yaml': 'data: { secret: { data: [{ a: gen.py 1 }, { b: gen.py 2 }] } }' };

test.each([
  [{ 'problem.yaml': 'name: x', ...PLANNED }, /must be generated first: run "bt generate"/],
  [{ ...pair('sample/1'), ...PLANNED }, /must be generated first: run "bt generate"/],
  [{ ...pair('sample/1'), 'data/gen.sh': '', 'data/generator.sh': '' }, /run "bash generator\.sh" in .*data$/],
  [{ ...pair('sample/1'), 'data/generator': '' }, /run "\.\/generator" in .*data$/],
  [{ 'problem.yaml': 'name: x', 'submissions/accepted/a.py': '' }, /Kattis package has no test cases/],
  [{ ...BASE, 'problem.yaml': 'languages: [haskell]' }, /any of this problem’s languages \(haskell\)/],
  [{ ...BASE, 'domjudge-problem.ini': 'special_compare=own' }, /special_compare = own/],
  [{ ...BASE, 'domjudge-problem.ini': 'special_run=own' }, /special_run = own/],
  [{ ...under('a', BASE), ...under('b', BASE) }, /holds 2 problems \(a, b\)/],
])('package %# is refused with what to do', (files, message) => {
  expect(() => load(files)).toThrow(message);
});

test.each([
  [{ 'problem.yaml': 'limitz: 1' }, 'the unknown key "limitz" is ignored (did you mean "limits"?): problem.yaml'],
  [
    { 'data/secret/testdata.yaml': 'on_reject: x\non_reject: break', 'data/testdata.yaml': 'on_reject: x\non_reject:' },
    '"on_reject" is given twice, and the last counts: data/testdata.yaml, data/secret/testdata.yaml',
  ],
  [{ 'data/secret/2.in': '', 'data/sample/2.in': '' }, 'no .ans file are left out: data/sample/2, data/secret/2'],
  [{ 'data/secret/2.ans': '' }, 'no .in file are left out: data/secret/2'],
  [{ 'problem.yaml': 'name: x', 'output_validators/v.py': '' }, 'default validator, not: output_validators/v.py'],
  [
    {
      'problem.yaml': 'validation: custom',
      ...under('output_validators', { 'a.py': '', 'b.py': '', '0.template': '' }),
    },
    'only output_validators/a.py is used, as in problemtools, and not: output_validators/b.py',
  ],
  [{ 'output_validators/v.py': '' }, 'is read with "validation: custom"'],
  [{ 'input_validators/a.ctd': '', 'input_validators/b.viva': '' }, 'a.ctd, input_validators/b.viva'],
  [PLANNED, 'has 1 of at least 2 cases; to make the others, run "bt generate"'],
])('irregularity %# gets one warning', (files, note) => {
  const problem = load({ ...BASE, ...files });
  expect([problem.notes, casesOf(problem).length]).toEqual([[expect.stringContaining(note)], 2]);
});

test('samples decide where no secret case is planned, and an old package is named by its statement', () => {
  const { groups, title } = load({ ...pair('sample/1'), 'problem_statement/problem.tex': '\\problemname{Twice}' });
  expect([title, groups.map(({ points }) => points)]).toEqual(['Twice', [100]]);
});

test('DOMjudge’s float compares numbers', () => {
  const { checker, title } = load({ ...BASE, 'domjudge-problem.ini': "name = 'A; B'\r\nspecial_compare='float'\r\n" });
  const passes = (output) => checkText({ output: Buffer.from(output), answer: Buffer.from('2') }, checker).ok;
  expect([title, ...['2.00000001', '2.00001'].map(passes)]).toEqual(['A; B', true, false]);
});

test('a validator of several languages is in the one with the most files', () => {
  const files = { 'check.c': 'int main() {}', 'read.c': 'int f() {}', 'try.py': '' };
  const { checker } = load({ ...BASE, 'problem.yaml': MODERN, ...under('output_validator', files) });
  expect(checker.program).toBe('output_validator/check.c');
});

test('a multi-pass package needs no answers, and says how many passes it takes', () => {
  const problem = load({
    'problem.yaml': `${MODERN}type: multi-pass\nlimits: { validation_passes: 3 }`,
    'data/secret/1.in': '',
    'output_validator/v.py': '',
  });
  expect([problem.kind, problem.passes, casesOf(problem).length]).toEqual(['multipass', 3, 1]);
});

test('constants stay out of the solutions of a package that BAPCtools made', () => {
  const files = { ...BASE, 'problem.yaml': `${MODERN}constants: { n: { value: 1.50, tex: x } }` };
  expect(load(files)).toMatchObject({ constants: { n: '1.50', 'n.tex': 'x' }, constantsInSolutions: undefined });
  expect(load({ ...files, ...PLANNED }).constantsInSolutions).toBe(false);
});

test('a statement gets its constants', () => {
  const dir = folder({
    'statement/problem.en.md': '{{n.value}} {{m}}',
    'statement/problem.sv.tex': '\\constant{n.tex}',
  });
  expect(statementsOf(dir, { n: '5', 'n.tex': 'five' })).toEqual({ en: '<p>5 {{m}}</p>\n', sv: '<p>five</p>\n' });
});

const RICH = {
  'problem.yaml': `${MODERN}type: scoring\nlanguages: [python3, c]\nallow_file_writing: true\nconstants: { k: 2 }`,
  '.timelimit': '5',
  ...pair('secret/1', '1\n', '2\n'),
  ...pair('secret/2', '1\n', '27\n'),
  'data/secret/test_group.yaml': 'input_validator_args: ["{{k}}"]',
  'data/secret/2.yaml': 'args: ["10"]\noutput_validator_args: ["5"]',
  'data/secret/2.files/more.txt': '10',
  'include/default/factor.txt': '{{k}}',
  'include/python3/driver/main.py': `import os, runpy, sys
if os.fork() == 0:
    top = os.path.dirname(os.path.dirname(__file__))
    [own] = [d + '/' + n for d, _, names in os.walk(top) for n in names if n.endswith('.py') and d[-6:] != 'driver']
    extra = int(sys.argv[1]) + int(open('more.txt').read()) if sys.argv[1:] else 0
    open('note.txt', 'w').close()
    print(runpy.run_path(own)['times'](int(input()), int(open('factor.txt').read())) + extra)
else:
    os.wait()
`,
  'input_validators/small.sh': 'read n; [ "$n" -lt "$1" ] && exit 42',
  'output_validator/build': 'cp check run; chmod +x run',
  'output_validator/check': '#!/bin/sh\nread got; [ "$got" = $(($(cat "$2") - 0$4)) ] && exit 4{{k}}; exit 43',
  'submissions/accepted/main.py': 'def times(a, b): return a * {{k}}',
};

test('included files, constants, arguments, files and scripts give the same verdicts in place and imported', async () => {
  const dir = folder({ ...under('rich', RICH), 'main.py': 'def times(a, b): return a * b', 'a.js': '' });
  const verdicts = async (...args) => (await report(dir, ['run', ...args])).results.map(({ verdict }) => verdict);
  expect(await verdicts('main.py', '--problem', './rich')).toEqual(['AC']);
  expect((await umpire(dir, ['import', 'rich'])).exitCode).toBe(0);
  expect(await verdicts('a.js', '--problem', 'rich')).toEqual(['CE']);
  const { problems, exitCode } = await report(dir, ['verify', 'rich']);
  expect([exitCode, problems[0].solutions[0].result.score]).toEqual([0, 100]);
});

test('a validator’s link to the archive’s header is followed, and a contest is imported whole', async () => {
  const problem = { ...BASE, 'problem.yaml': 'author: a\nauthor: b' };
  const dir = folder({
    ...under('contest/day1/a', { ...problem, 'input_validators/v/v.py': 'from codes import VALID\nexit(VALID)' }),
    ...under('contest/day2/b', problem),
    ...under('contest/testdata_tools/examples/c', problem),
    'contest/day2/d/problem.yaml': 'name: d',
    'contest/day2/d/generators/generators.yaml': '',
    'contest/codes.py': 'VALID = 42',
    'private.txt': '',
    'two.py': 'print(2)',
  });
  symlinkSync('../../../../codes.py', join(dir, 'contest/day1/a/input_validators/v/codes.py'));
  symlinkSync('../../../private.txt', join(dir, 'contest/day1/a/notes.txt'));
  expect((await report(dir, ['run', 'two.py', '--problem', 'contest/day1/a'])).results[0].verdict).toBe('AC');
  const { stdout, stderr, exitCode } = await umpire(dir, ['import', 'contest']);
  expect([exitCode, stdout.match(/problems\/\w+: 2 cases/g).length]).toEqual([2, 2]);
  expect(stderr.match(/.*given twice/g)).toEqual([expect.stringContaining('a, b: ')]);
  expect(stderr).toMatch(/left out: notes\.txt[\s\S]*day2\/d: .*bt generate/);
  expect(read(dir, 'problems/a/input_validators/v/codes.py')).toBe('VALID = 42');
  expect(['c', 'a/notes.txt'].some((name) => existsSync(join(dir, 'problems', name)))).toBe(false);
});

test('a zip file’s links stand for its own files, and for nothing else', async () => {
  const entries = [
    ['a/data/secret/g3', 'g2', LINK],
    ['a/data/secret/g2/1.in', '../g1/1.in', LINK],
    ['a/data/secret/g2/1.ans', '../../../../b/data/secret/1.ans', LINK],
    ...Object.entries({ ...under('a', pair('secret/g1/1', '7\n')), ...under('b', BASE) }),
  ];
  const bad = [...Object.entries(BASE), ['data/secret/2.in', '../../../two.txt', LINK], ['data/loop', '.', LINK]];
  const dir = folder({ 'good.zip': await zip(entries), 'bad.zip': await zip(bad), 'two.txt': '2' });
  expect((await umpire(dir, ['import', 'good.zip'])).stdout).toMatch(/a: 3 cases.*\n.*b: 2 cases/);
  expect(read(dir, 'problems/a/data/secret/g3/1.in')).toBe('7\n');
  expect((await umpire(dir, ['import', 'bad.zip'])).stderr).toMatch(/2\.in: this link leads to no file[\s\S]*loop: /);
});
