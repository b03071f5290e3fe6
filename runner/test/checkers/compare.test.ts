import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/checkers/compare.ts';
import { checkText } from '../../src/checkers/text-checker.ts';
import { folder } from '../support/umpire.ts';
import { plainlyMatches } from './plain.ts';

const lines = { type: 'lines', ignoreCase: false };
const tokens = { type: 'tokens', ignoreCase: false };
const exact = { type: 'exact', ignoreCase: false };
const within = (absolute, relative = absolute) => ({ ...tokens, tolerance: { absolute, relative } });
const check = (output, answer, comparison) =>
  checkText({ input: Buffer.alloc(0), output: Buffer.from(output), answer: Buffer.from(answer) }, comparison);

test.each([
  ['1 2 \r\n3\t\n\n\n', '1 2\n3', lines, true],
  [' *\n***\n', '*\n***\n', lines, false],
  ['1  2\n', '1 2\n', lines, false],
  ['1\n\n2\n', '1\n2\n', lines, false],
  ['\n', '', lines, true],
  ['1\n2', ' 1 2\n', tokens, true],
  ['12', '1 2', tokens, false],
  ['1.0', '1', tokens, false],
  ['a\n', 'a', exact, false],
  ['YES', 'yes', { ...tokens, ignoreCase: true }, true],
  ['7.5e-1', '0.75', within(1e-9), true],
  ['-0.0', '0', within(0), true],
  ['0.100000001', '0.1', within(1e-9), true],
  ['0.1000000010000000000000001', '0.1', within(1e-9), false],
  ['1000000001', '1000000000', within(0, 1e-9), true],
  ['1000000001', '1000000000', within(1e-9, 0), false],
  ['9007199254740993', '9007199254740992', within(0.5, 0), false],
  ['1e-99999999', '0', within(1e-9), true],
  ...['nan', '-nan', 'NaN', 'inf', 'Infinity', '1e999', '1e99999999999', '0x1', '1,0', '1.0f', '.', ''].map((text) => [
    text,
    '1',
    within(1e9),
    false,
  ]),
  ['nan', 'nan', within(1e-9), true],
])('%j against %j under %j is %s', (output, answer, comparison, ok) => {
  expect(check(output, answer, comparison).ok).toBe(ok);
});

test.each([
  ['1 2\n3 5 6\n', '1 2\n3 4 6\n', lines, 'line 2, token 2: expected "4", got "5"'],
  ['1 23\n', '1 2\n', lines, 'line 1, token 2: expected "2", got "23"'],
  ['1 2 3\n', '1 2\n', lines, 'line 1, token 3: expected the end of the line, got "3"'],
  ['1\n', '1 2\n', lines, 'line 1, token 2: expected "2", got the end of the line'],
  ['1\n', '1\n2\n', lines, 'the output ends too soon: expected "2" on line 2'],
  ['1\n2\n', '1\n', tokens, 'line 2, token 1: expected the end of the output, got "2"'],
  ['', '7\n', lines, 'nothing was printed; expected "7"'],
  ['1  2\n', '1 2\n', lines, 'line 1: the spacing differs: expected "1 2", got "1  2"'],
  ['\ufeff1\n', '1\n', lines, 'line 1, token 1: expected "1", got "\\u{feff}1"'],
  [
    '0.6',
    '0.5',
    within(1e-9),
    'line 1, token 1: expected "0.5", got "0.6" (off by 0.1, relative 0.2; the tolerance is 1e-9)',
  ],
])('%j against %j is explained', (output, answer, comparison, message) => {
  expect(check(output, answer, comparison).message).toBe(message);
});

test.each([
  ['0.333333', '0.333333333333', within(1e-9), 'few-decimals'],
  ['1\n2\n', '1 2\n', lines, 'layout'],
  ['Yes', 'YES', lines, 'letter-case'],
  ['0.50', '0.5', lines, 'number-form'],
  ['한'.normalize('NFD'), '한', lines, 'unicode-form'],
  ['1', '1\n', exact, 'line-ends'],
  ['1 -0.00', '1 0.00', lines, 'negative-zero'],
  ['(-0, 1)', '(0, 1)', lines, 'negative-zero'],
  ['0.00', '-0.00', lines, 'number-form'],
])('%j against %j is a near miss', (output, answer, comparison, kind) => {
  expect(check(output, answer, comparison).nearMiss.kind).toBe(kind);
});

test('a value that is simply wrong gets no hint', () => {
  expect(check('0.25', '0.5', within(1e-9)).nearMiss).toBeUndefined();
});

describe('the streaming comparison agrees with the plain one', () => {
  const dir = folder();
  const inFile = (name, text) => {
    writeFileSync(join(dir, name), text, 'latin1');
    return { path: join(dir, name), length: text.length };
  };
  const agrees = (output, answer, comparison, readBytes) => {
    const expected = plainlyMatches(output, answer, comparison);
    expect(!compare(inFile('output', output), inFile('answer', answer), comparison, readBytes)).toBe(expected);
    const finding = check(Buffer.from(output, 'latin1'), Buffer.from(answer, 'latin1'), comparison);
    expect([finding.ok, Boolean(finding.message)]).toEqual([expected, !expected]);
    return expected;
  };
  const comparisons = fc
    .record({ base: fc.constantFrom(lines, tokens, exact, within(0.1), within(0, 0.5)), ignoreCase: fc.boolean() })
    .map(({ base, ignoreCase }) => ({ ...base, ignoreCase }));
  const piece = fc.constantFrom(
    ' ',
    ' ',
    '\n',
    '\n',
    '\r\n',
    '\t',
    'a',
    'A',
    '1',
    '0',
    '.',
    '-',
    'e',
    '\0',
    '\xff',
    '',
  );

  test('on text that differs in a few places, at every chunk size', () => {
    const pairs = fc.array(
      fc.oneof(
        { weight: 5, arbitrary: piece.map((one) => [one, one]) },
        { weight: 1, arbitrary: fc.tuple(piece, piece) },
      ),
      { maxLength: 14 },
    );
    const verdicts = [];
    const property = fc.property(pairs, comparisons, fc.integer({ min: 1, max: 7 }), (list, comparison, readBytes) => {
      const [output, answer] = [0, 1].map((side) => list.map((pair) => pair[side]).join(''));
      fc.pre(!/e-?\d{4}/.test(`${output} ${answer}`));
      verdicts.push(agrees(output, answer, comparison, readBytes));
    });
    fc.assert(property, { seed: 1, numRuns: 4000 });
    expect(new Set(verdicts).size).toBe(2);
  });

  test('on decimals with a common start', () => {
    const verdicts = [];
    const text = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength });
    const start = fc
      .tuple(fc.constantFrom('', '-'), text('09', 2), text('09', 4))
      .map(([sign, whole, places]) => `${sign}${whole}.${places}`);
    const end = text('0099e.x', 3);
    const property = fc.property(
      start,
      end,
      end,
      fc.constantFrom(2, 0.1, 0.05, 0.001, 0),
      fc.integer({ min: 1, max: 30 }),
      (common, left, right, absolute, readBytes) => {
        verdicts.push(
          agrees(`${common}${left}\n1.5 7 7`, `${common}${right} 1.50\n7 7\n`, within(absolute, 0), readBytes),
        );
      },
    );
    fc.assert(property, { seed: 6, numRuns: 3000 });
    expect(new Set(verdicts).size).toBe(2);
  });

  test('on numbers at the very edge of the tolerance, in files longer than the window', () => {
    const verdicts = [];
    const digits = fc.bigInt(-(10n ** 22n), 10n ** 22n);
    const property = fc.property(
      digits,
      fc.integer({ min: 9, max: 30 }),
      fc.bigInt(-2n, 2n),
      fc.boolean(),
      fc.integer({ min: 1, max: 5000 }),
      (value, places, nudge, relative, readBytes) => {
        const edge = relative ? value * 10n ** 9n + value : value * 10n ** 9n + 10n ** BigInt(places);
        const [before, after] = ['0.25 '.repeat(readBytes % 1100), ' 7'.repeat(readBytes % 3)];
        const comparison = relative ? within(0, 1e-9) : within(1e-9, 0);
        verdicts.push(
          agrees(
            `${before}${edge + nudge}e-${places + 9}${after}`,
            `${before}${value}E-${places}${after}`,
            comparison,
            readBytes,
          ),
        );
      },
    );
    fc.assert(property, { seed: 2, numRuns: 600 });
    expect(new Set(verdicts).size).toBe(2);
  });
});
