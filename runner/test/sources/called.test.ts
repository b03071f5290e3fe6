/** Which file is the solution where cases call into it, so that none needs to start a program. */
import { expect, test } from 'vitest';
import { folder, report, under } from '../support/umpire.ts';

const RIGHT = 'def twice(n):\n    return 2 * n\n';
const WITH_EXAMPLES = `${RIGHT}print(twice(2))\n`;
const HELPER = 'def add(a, b):\n    return a + b\n';
const WITH_HELPER = 'from ops import add\ndef twice(n):\n    return add(n, n)\nprint(twice(2))\n';
const DEMO = (name) => `from ${name} import *\nprint("demo")\n`;

/** Each student's entry, and their files. */
const STUDENTS = {
  'named-as-the-reference': ['doubling.py', { 'doubling.py': RIGHT }],
  'named-for-the-problem': ['hw1.py', { 'hw1.py': WITH_EXAMPLES }],
  'with-a-helper': ['doubling.py', { 'hw1/doubling.py': WITH_HELPER, 'hw1/ops.py': HELPER }],
  'with-a-demo': ['doubling.py', { 'doubling.py': WITH_EXAMPLES, 'main.py': DEMO('doubling') }],
  'any-name-with-a-demo': ['mine.py', { 'hw1/mine.py': RIGHT, 'hw1/main.py': DEMO('mine') }],
  'any-name-with-a-helper': ['mine.py', { 'hw1/mine.py': WITH_HELPER, 'hw1/ops.py': HELPER }],
  'with-own-tests': ['mine.py', { 'hw1/mine.py': RIGHT, 'hw1/test_mine.py': 'import mine\ndef test_it(): pass\n' }],
  'both-problems': ['doubling.py', { 'doubling.py': RIGHT, 'hw2.py': 'print(1)\n' }],
};

test('the file is found by the reference’s name, the problem’s, or which uses which', async () => {
  const dir = folder({
    'problems/hw1/problem.yaml': 'reference: solutions/doubling.py',
    'problems/hw1/solutions/doubling.py': RIGHT,
    'problems/hw1/cases.yaml': 'tests:\n  - code: print(twice(4))\n',
    'problems/hw2/cases.yaml': 'tests:\n  - { input: "", output: 1 }\n',
    ...Object.assign({}, ...Object.entries(STUDENTS).map(([name, [, files]]) => under(`submissions/${name}`, files))),
  });
  const { results } = await report(dir, ['grade']);
  const graded = results.filter(({ problem, reference }) => problem === 'hw1' && !reference);
  expect(Object.fromEntries(graded.map(({ author, entry, score }) => [author, [entry, score]]))).toEqual(
    Object.fromEntries(Object.entries(STUDENTS).map(([name, [entry]]) => [name, [entry, 100]])),
  );
});
