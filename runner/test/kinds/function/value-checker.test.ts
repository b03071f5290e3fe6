import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeFault } from '../../../src/kinds/function/results.ts';
import { folder } from '../../support/umpire.ts';
import { checkReturned, returning } from './returned.ts';

const plain = { type: 'lines', ignoreCase: false };
const check = (output, answer, type, comparison = plain) =>
  checkReturned(Buffer.from(output), Buffer.from(answer), type, comparison);

test.each([
  ['5.0', '5', 'int'],
  ['[[1, 2], []]', '[[1,2],[]]', 'int[][]'],
  ['"\\ud55c\\"]"', '"한\\"]"', 'string'],
  ['0.30000000000000004', '0.3', 'double'],
  ['1.0E10', '10000000000', 'double'],
])('%s is %s as %s', (output, answer, type) => {
  expect(check(output, answer, type)).toEqual({ ok: true });
});

test.each([
  ['9007199254740992', '9007199254740993', 'long', 'return value: expected 9007199254740993, got 9007199254740992'],
  ['"5"', '5', 'int', 'return value: expected the int 5, got "5"'],
  ['null', '5', 'int', 'return value: expected the int 5, got nothing (null, None or undefined)'],
  ['nan', '0.5', 'double', 'return value: expected the double 0.5, got nan'],
  ['1', 'true', 'bool', 'return value: expected the bool true, got 1'],
  ['[[1],[3]]', '[[1],[2]]', 'int[][]', 'return value[1][0]: expected 2, got 3'],
  ['[1]', '[1,2]', 'int[]', 'return value: the array is too short: it ends after 1 element'],
  ['[1,2]', '[1]', 'int[]', 'return value: the array is too long: expected 1 element'],
  ['5', '[5]', 'int[]', 'return value: expected int[], got 5'],
  ['"ab"', '"a"', 'char', 'return value: expected "a", got "ab"'],
  ['97', '"a"', 'char', 'return value: expected the char "a", got 97'],
  ['false', 'true', 'bool', 'return value: expected true, got false'],
  ['[1]', '[1,2]', 'ListNode', 'return value: the list is too short: it ends after 1 node'],
  ['[1,2]', '[1,null,2]', 'TreeNode', 'return value[1]: expected no node, got 2 (the tree is written by levels)'],
  [
    '[[1],<cycle>]',
    '[[1],[2]]',
    'ListNode[]',
    'return value[1]: the list has a cycle: a node’s next leads back to an earlier node',
  ],
  ['5 5', '5', 'int', 'return value: more follows the value'],
])('%s is not %s as %s', (output, answer, type, message) => {
  expect(check(output, answer, type)).toEqual({ ok: false, message });
});

test('a tolerance never loosens an integer', () => {
  expect(
    check('1000000001', '1000000000', 'int', { ...plain, type: 'tokens', tolerance: { absolute: 1, relative: 1 } }).ok,
  ).toBe(false);
});

test('a value of another type is no answer', () => {
  expect([
    typeFault(undefined, Buffer.from('[1,2]'), returning('int[]')),
    typeFault(undefined, Buffer.from('[1,null]'), returning('int[]')),
  ]).toEqual([undefined, expect.stringContaining('[1]')]);
});

test('strings compare as JSON.parse reads them, across chunk boundaries, and damaged output is never accepted', () => {
  const path = join(folder(), 'output');
  const rows = fc.array(
    fc.array(fc.string({ unit: fc.constantFrom('a', '"', '\\', ']', ',', ' ', '한', '😀'), maxLength: 3 }), {
      maxLength: 2,
    }),
    { maxLength: 2 },
  );
  const property = fc.property(rows, fc.nat(60), fc.integer({ min: 1, max: 5 }), (value, cut, readBytes) => {
    const spaced = [...JSON.stringify(value, null, 1)].toSpliced(cut, 1).join('');
    let expected = false;
    try {
      expected = JSON.stringify(JSON.parse(spaced)) === JSON.stringify(value);
    } catch {}
    writeFileSync(path, spaced);
    const output = { path, length: Buffer.byteLength(spaced) };
    expect(checkReturned(output, Buffer.from(JSON.stringify(value)), 'string[][]', plain, readBytes).ok).toBe(expected);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test('any order frees an array of lists or trees, and never their nodes', () => {
  const deep = { ...plain, anyOrder: 'deep' };
  expect(check('[[2,1],[1,null,2]]', '[[1,null,2],[2,1]]', 'TreeNode[]', deep).ok).toBe(true);
  expect(check('[[2,1]]', '[[1,2]]', 'ListNode[]', deep).ok).toBe(false);
});
