import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkReturned, typeFault } from '../../../src/kinds/function/value-checker.ts';
import { parseType } from '../../../src/model/signature.ts';
import { folder } from '../../support/umpire.ts';

const plain = { type: 'lines', ignoreCase: false };
const check = (output, answer, type, comparison = plain) =>
  checkReturned(Buffer.from(output), Buffer.from(answer), parseType(type), comparison);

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
    typeFault(Buffer.from('[1,2]'), parseType('int[]')),
    typeFault(Buffer.from('[1,null]'), parseType('int[]')),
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
    expect(
      checkReturned(output, Buffer.from(JSON.stringify(value)), parseType('string[][]'), plain, readBytes).ok,
    ).toBe(expected);
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});
