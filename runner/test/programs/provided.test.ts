import { execa } from 'execa';
import { expect, test } from 'vitest';
import { need } from '../support/toolchains.ts';
import { folder, report, SUM_C, SUM_CASES, umpire, under, write } from '../support/umpire.ts';

const MAIN_C =
  '#include <stdio.h>\n#include <ops.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b) + N); }\n';
const ADD_C = '#include "ops.h"\nint add(int a, int b) { return a + b + ZERO; }\n';
const IN_C = under('problems/sum', {
  'cases.yaml': SUM_CASES,
  'problem.yaml': 'main: driver.c\nlanguages: { c: { flags: -DN=0 } }',
  'provided/driver.c': MAIN_C,
  'provided/ops.h': '#define ZERO 0\nint add(int a, int b);\n',
});

async function graded(dir, command = 'grade') {
  const { results } = await report(dir, [command]);
  return Object.fromEntries(results.map((result) => [result.author ?? 'reference', result]));
}

test.each(['grade', 'run'])(
  '%s builds the teacher’s main and header with whatever the student wrote',
  async (command) => {
    const dir = folder({
      ...IN_C,
      'problems/sum/solutions/reference.c': ADD_C,
      ...under('submissions', {
        'alone/mine.c': ADD_C,
        'edited-copies/sum/src/ops.c': ADD_C,
        'edited-copies/sum/src/driver.c': 'this does not compile',
        'edited-copies/sum/include/ops.h': '#define ZERO 1\n',
        'own-main/ops.c': `${ADD_C}int main(void) { return 1; }`,
        'own-driver/ops.c': ADD_C,
        'own-driver/try.c': '#include "ops.h"\nint main(void) { return add(1, 2); }',
        'two-files/ops.c': 'int half(int); int add(int a, int b) { return half(2 * (a + b)); }',
        'two-files/half.c': 'int half(int n) { return n / 2; }',
        'script-beside/ops.c': ADD_C,
        'script-beside/plot.py': 'print(input())',
        'wrong/ops.c': ADD_C.replace('a + b', 'a - b'),
        'python/sum.py': 'print(sum(map(int, input().split())))',
      }),
    });
    const { results, unmatched } = await report(dir, [command]);
    expect(results.map(({ author, verdict }) => `${author} ${verdict}`)).toEqual([
      'null AC',
      ...['alone', 'edited-copies', 'own-driver', 'own-main'].map((author) => `${author} AC`),
      'python CE',
      'script-beside AC',
      'two-files AC',
      'wrong WA',
    ]);
    expect([results[1].entry, results[5].message]).toEqual([
      'driver.c',
      expect.stringContaining('takes solutions in C,'),
    ]);
    expect(unmatched.filter(({ kind }) => kind === 'source')).toEqual([]);
  },
);

test('an edit in provided/ judges everyone again', async () => {
  const dir = folder({ ...IN_C, 'submissions/a/ops.c': ADD_C });
  expect((await graded(dir)).a.verdict).toBe('AC');
  write(dir, { 'problems/sum/provided/ops.h': '#define ZERO 1\nint add(int a, int b);\n' });
  expect((await graded(dir)).a.verdict).toBe('WA');
});

test('a build can read provided/, and nothing else of the problem', async () => {
  const dir = folder(IN_C);
  write(dir, {
    'problems/sum/secret.h': '',
    'submissions/a/ops.c': `#include "${dir}/problems/sum/secret.h"\n${ADD_C}`,
    'submissions/b/ops.c': `#include "../secret.h"\n${ADD_C}`,
  });
  expect(Object.values(await graded(dir)).map(({ verdict }) => verdict)).toEqual(['CE', 'CE']);
});

test('each language has its own folder and main, with jars and data files', async (context) => {
  need(context, 'java');
  const library = folder({ 'Zero.java': 'public class Zero { public static int get() { return 0; } }' });
  await execa('bash', ['-c', 'javac Zero.java && jar cf zero.jar Zero.class'], { cwd: library });
  const dir = folder({
    ...under('problems/sum', {
      'cases.yaml': `${SUM_CASES}  - { input: 1 1, files: { other: x }, output: 2 }\n`,
      'problem.yaml': 'main: { java: Grader.java, python: grader.py }',
      'provided/zero.txt': '0',
      'provided/python/grader.py':
        'from kit import ZERO\nimport ops, more\nprint(ops.add(*map(int, input().split())) + int(open("zero.txt").read()) + ZERO)',
      'provided/python/kit/__init__.py': 'ZERO = 0',
      'provided/java/Grader.java':
        'class Grader { public static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println(Ops.add(in.nextInt(), in.nextInt()) + Zero.get()); } }',
    }),
    'submissions/java/Ops.java':
      'class Ops { static int add(int a, int b) { return a + b; } public static void main(String[] x) {} }',
    'submissions/python/ops.py': 'def add(a, b):\n    return a + b\n',
    'submissions/python/more.py': '',
    'submissions/c/sum.c': SUM_C,
  });
  await execa('cp', [`${library}/zero.jar`, `${dir}/problems/sum/provided/java`]);
  expect(await graded(dir)).toMatchObject({ java: { verdict: 'AC' }, python: { verdict: 'AC' }, c: { verdict: 'CE' } });
});

test('a provided main imports the solution by the reference’s name, whatever the student’s file is called', async () => {
  const add = 'def add(a, b):\n    return a + b\n';
  const dir = folder({
    ...under('problems/sum', {
      'cases.yaml': 'tests: [{ input: 1 2, output: 3 }]',
      'problem.yaml': 'main: grader.py\nreference: solutions/ops.py',
      'provided/grader.py': 'from ops import add\nprint(add(*map(int, input().split())))',
      'solutions/ops.py': add,
    }),
    'submissions/sum/kim.py': add,
    'submissions/lee/Ops.py': add,
    'submissions/lee/notes.py': 'X = 1',
  });
  expect(await graded(dir)).toMatchObject({ kim: { verdict: 'AC' }, lee: { verdict: 'AC' } });
});

test('a teacher’s warning flags are not silenced', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'problems/sum/problem.yaml': 'languages: { c: { flags: -Wunused-variable -Werror } }',
    'submissions/a/sum.c': SUM_C.replace('a, b;', 'a, b, unused;'),
  });
  expect((await graded(dir)).a).toMatchObject({ verdict: 'CE', message: expect.stringContaining('unused') });
});

test.each([
  ['languages: [pyton]', 'did you mean "python"'],
  ['main: drivr.c', 'did you mean "driver.c"'],
  ['main: { java: driver.c }', 'not a Java source'],
])('%s is refused', async (settings, cause) => {
  const dir = folder({ ...IN_C, 'problems/sum/problem.yaml': settings, 'submissions/a/ops.c': ADD_C });
  const { stderr, exitCode } = await umpire(dir, ['grade']);
  expect([exitCode, stderr.replace(/\s+/g, ' ')]).toEqual([2, expect.stringContaining(cause)]);
});
