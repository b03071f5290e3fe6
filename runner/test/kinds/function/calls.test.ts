import { expect, test } from 'vitest';
import { loadProblem } from '../../../src/index.ts';
import { folder, read, report, umpire } from '../../support/umpire.ts';

const STACK = `class:
  name: MinStack
  constructor: { capacity: int }
  methods:
    push: { parameters: { val: int } }
    getMin: { returns: int }
`;
const taking = (type, rest = 'returns: int') => `function: { name: f, parameters: { a: "${type}" }, ${rest} }`;

test.each([
  [STACK, '{ input: [[push, 1]], output: [null] }', 'input[1]: the first call must be MinStack, and not "push"'],
  [STACK, '{ input: [[MinStack, 1], [getmin]], output: [] }', 'did you mean "getMin"'],
  [STACK, '{ input: [[MinStack], [getMin]], output: [] }', 'MinStack takes 1 argument, but is given 0'],
  [STACK, '{ input: [[MinStack, 1], [push, x]], output: [] }', 'input[2][2]: expected int, got "x"'],
  [STACK, '{ input: [[MinStack, 1], [getMin]], output: [1] }', 'expected a list of 2 results'],
  [STACK, '{ input: [[MinStack, 1], [push, 1]], output: [null, 1] }', 'output[2]: expected null, got "1"'],
  [taking('TreeNode'), '{ input: { a: [1, null, null, 2] }, output: 1 }', 'a[4]: no node is left'],
  [taking('ListNode'), '{ input: { a: [1, null] }, output: 1 }', 'a[2]: expected int'],
  [taking('char'), '{ input: { a: é }, output: 1 }', 'expected one ASCII character'],
  [taking('int', 'returns: void'), '{ input: { a: 1 } }', 'give the type that it "returns"'],
  [taking('int', 'result: a'), '{ input: { a: 1 } }', 'only an array, a list or a tree'],
  [taking('int[]', 'result: b'), '{ input: { a: [] } }', 'there is no parameter "b"'],
  [taking('int[]', 'result: a, returns: int'), '{ input: { a: [] } }', 'only one value is judged'],
  [`${STACK}${taking('int')}`, '{ input: { a: 1 }, output: 1 }', 'a function or a class, and not both'],
])('%#: a mistake is refused at its line', async (settings, entry, cause) => {
  const dir = folder({ 'problem.yaml': settings, 'cases.yaml': `samples:\n  - ${entry}\n` });
  const { mistakes } = await loadProblem(dir).catch((error) => error);
  expect(mistakes).toContainEqual(expect.stringContaining(cause));
  for (const mistake of mistakes) expect(mistake).toMatch(/\.yaml:\d+: /);
});

test('a function’s signature keeps the fields that the library released', async () => {
  const dir = folder({ 'problem.yaml': taking('int[][]'), 'cases.yaml': 'samples: [{ input: { a: [] }, output: 1 }]' });
  expect((await loadProblem(dir)).signature).toMatchObject({
    name: 'f',
    parameters: [{ name: 'a', type: { scalar: 'int', depth: 2 } }],
    returns: { scalar: 'int', depth: 0 },
  });
});

test('stress shrinks a class’s calls, and saves a case that then fails', async () => {
  const stack = (limit) =>
    `class MinStack { constructor(n) { this.n = n; this.all = []; } push(v) { if (this.all.length < ${limit}) this.all.push(v); } getMin() { return Math.min(9, ...this.all); } }`;
  const dir = folder({
    'problems/stack/problem.yaml': STACK,
    'problems/stack/cases.yaml':
      'samples:\n  - { input: [[MinStack, 0], [getMin]], output: [null, 9] }\nrandom:\n  - generate: { n: 1..8 }\n',
    'problems/stack/generate.ts': `export default (random, { n }) =>
      [['MinStack', random.int(0, 1)], ...random.array(n, () => (random.int(0, 1) ? ['getMin'] : ['push', random.int(0, 8)]))];`,
    'problems/stack/solutions/reference.js': stack('this.n'),
    'stack.js': stack('99'),
  });
  const { stdout } = await umpire(dir, ['stress', 'stack.js', '--seed', '1', '--save']);
  expect(stdout).toContain('call 3, getMin(): return value: expected 9, got 0');
  expect(read(dir, 'problems/stack/cases.yaml')).toContain('input: [["MinStack",0],["push",0],["getMin"]]');
  const [{ cases }] = (await report(dir, ['run', 'stack.js'])).results;
  expect(cases.at(-1)).toMatchObject({ name: expect.stringMatching(/^found-/), verdict: 'WA' });
});
