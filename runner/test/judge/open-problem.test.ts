import { expect, test } from 'vitest';
import { caseKey } from '../../src/judge/open-problem.ts';
import { caseSchema } from '../../src/problems/cases-schema.ts';
import { largeContents } from '../../src/queue/messages.ts';
import { folder, report, write } from '../support/umpire.ts';

/** For each key that a case may have, two values. A new key fails the first test until it is listed. */
const DECIDING = {
  input: ['1', '2'],
  arguments: ['[a]', '[b]'],
  files: ['{ a: x }', '{ a: y }'],
  output: ['1', '2'],
  writes: ['{ a: x }', '{ a: y }'],
  exit: ['0', '1'],
  checker: ['lines', 'tokens'],
};
/** These belong to kinds with tests of their own. */
const OF_OTHER_KINDS = ['code', 'raises', 'suite', 'only', 'tests'];
/** These name a case, weigh it or say how its input is made and checked. */
const OTHERS = ['name', 'hint', 'weight', 'generate', 'command', 'commandWrites', 'validators', 'repeat', 'seed'];
/** This one needs a checker program, so it has a test of its own. */
const WITH_A_PROGRAM = ['fullScore'];

test('every key of a case is known either to decide its outcome or not to', () => {
  expect([...Object.keys(DECIDING), ...OF_OTHER_KINDS, ...OTHERS, ...WITH_A_PROGRAM].sort()).toEqual(
    Object.keys(caseSchema.shape).sort(),
  );
});

test('a case is checked again when its full score changes', async () => {
  const dir = folder({
    'problems/a/problem.yaml': 'checker: { program: check.py, protocol: testlib }',
    'problems/a/check.py': 'import sys; print("points 2", file=sys.stderr); sys.exit(7)',
    'a.py': 'print(0)',
  });
  const scoreOutOf = async (most) => {
    write(dir, { 'problems/a/cases.yaml': `all: [{ input: 1, output: 0, fullScore: ${most} }]` });
    return (await report(dir, ['run', 'a.py'])).results[0].score;
  };
  expect([await scoreOutOf(4), await scoreOutOf(8)]).toEqual([50, 25]);
});

test('a case is run again when any part of it changes', async () => {
  const casesAt = (at) =>
    Object.entries(DECIDING).map(([key, values], index) => {
      const fields = { input: `${index}0`, output: '0', [key]: values[at] };
      return `  - { ${Object.entries(fields).map((field) => field.join(': '))} }\n`.replaceAll(',', ', ');
    });
  const dir = folder({ 'a.py': 'print(0)' });
  const reused = async (at) => {
    write(dir, { 'problems/a/cases.yaml': `all:\n${casesAt(at).join('')}` });
    return new Set((await report(dir, ['run', 'a.py'])).results[0].cases.map((item) => item.reused));
  };
  expect([await reused(0), await reused(1), await reused(0)]).toEqual(
    [false, false, true].map((all) => new Set([all])),
  );
});

test('a field that no code knows of is hashed, and its contents go to workers', () => {
  const [first, second] = ['a', 'b'].map((hash) => ({ hash, size: 1e6 }));
  const withNew = (content) => ({ kind: 'new', given: { later: [{ deep: content }] }, expected: {} });
  expect(caseKey('', withNew(first))).not.toBe(caseKey('', withNew(second)));
  expect(largeContents({ provided: { a: second }, groups: [{ cases: [withNew(first)] }] })).toEqual([second, first]);
});
