import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOOSE_CHECKERS } from '../../src/checkers/loose/index.ts';
import { checkRegex } from '../../src/checkers/loose/regex.ts';
import { checkRegexWithoutBlocking } from '../../src/checkers/loose/regex-thread.ts';
import { checkText } from '../../src/checkers/text-checker.ts';
import { JudgeError } from '../../src/model/errors.ts';
import { checkReturned } from '../kinds/function/returned.ts';

const exchange = (output, answer) => ({ output: Buffer.from(output), answer: Buffer.from(answer) });
const by =
  (name, type = name) =>
  (output, answer, more = {}) =>
    LOOSE_CHECKERS[name](exchange(output, answer), { type, ignoreCase: false, ...more });
const [contains, regex, numbers] = ['contains', 'regex', 'numbers'].map((name) => by(name));
const anyOrder = (output, answer, more) => by('anyOrder', 'lines')(output, answer, { anyOrder: true, ...more });
const returned = (type, output, answer, more) =>
  checkReturned(Buffer.from(output), Buffer.from(answer), type, { type: 'lines', anyOrder: true, ...more });
const within = (error) => ({ tolerance: { absolute: error, relative: error } });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 16, numRuns: 2000 });
const wrongOf = (outputs, isRight) => outputs.filter((output) => !isRight(output));

test.each([
  [
    '7',
    ['7', 'Sum:7.', '(7)', '$7', '+7', '3-7', '7-3', '1,7', '7, 8', '[1,7,9]', 'wait...7', '----7----', '17 7', '->7'],
    ['17', '71', '-7', '=-7', '−7', '-$7', '7.5', '7.0', '1.7', '.7', '7e3', '1e-7', '1,007', '7,000', 'x7', '7_', ''],
  ],
  [
    '7',
    ['합계는 7입니다', '和是7', '合計は7です', '\x1b[1;32m7\x1b[0m', 'a\r\n7\r\n'],
    ['和是-7', '\x1b[7m', 'é7', '𝐱7'],
  ],
  ['-7', ['-7', 'x=-7', '5--7', '−7'], ['7', '3-7', '-71', '-7.5']],
  ['234', ['[100,234]', '1,23,234', '1000,234'], ['1,234', '1,234,567', '234,567.5']],
  ['VALID', ['Number: VALID\n', '"VALID"'], ['INVALID', 'NOT_VALID', 'VALIDÉ', 'VALID\u0301', 'valid']],
  ['да', ['Ответ: да.'], ['правда']],
  ['가능', ['가능합니다', '7은 가능'], ['불가능']],
  ['  Sum:  7 \r\n', ['Sum: 7', 'The Sum:\t \u00a07!'], ['Sum:7', 'Sum:\n7']],
  ['a\n\nb\na', ['a b a', 'b a\nb\nb a'], ['a b', 'b a a', 'aba']],
])('contains %j', (answer, right, wrong) => {
  expect(wrongOf(right, (output) => contains(output, answer).ok)).toEqual([]);
  expect(wrongOf(wrong, (output) => !contains(output, answer).ok)).toEqual([]);
});

test('contains agrees with a search among words', () => {
  const words = fc.array(fc.constantFrom('a', 'aa', 'ab', 'é', '7', '77', '-7', '7.5'), { maxLength: 9 });
  const phrases = fc.array(
    words.map((list) => list.slice(0, 2)),
    { maxLength: 3 },
  );
  holds(words, phrases, fc.constantFrom(' ', '  ', ' \x1b[0m\t'), (output, answer, gap) => {
    let from = 0;
    const isThere = answer.every((phrase) => {
      while (from <= output.length && !phrase.every((word, at) => output[from + at] === word)) from++;
      from += phrase.length;
      return from <= output.length;
    });
    return contains(output.join(gap), answer.map((phrase) => phrase.join(' ')).join('\n')).ok === isThere;
  });
});

test.each([
  ['3.5', ['Mean: 3.50.', '$3.5', '35e-1', '+3.5kg', '03.5'], ['3.51', '-3.5', '3,5', '3.5 1', '', 'nan']],
  ['0 0.5 7', ['-0 .5 7.', '0.0, 0.5...7'], ['0 5 7', '0 -.5 7']],
  ['2026 3 1', ['2026-03-01', 'x-2026 3 - 1'], ['2026 -3 1']],
  ['-7', ['和是-7', '−7', '-$7', '\x1b[31m-7\x1b[0m'], ['7', '- 7']],
  ['1234567', ['1,234,567.00'], ['1,234,568', '1 234 567']],
  ['100 200', ['100,200', '[100,200]'], ['100200']],
  ['100,200', ['100200', '100 200'], ['100']],
  ['1 7', ['1,7'], ['1,007']],
  ['9007199254740993', ['9007199254740993.0'], ['9007199254740992']],
  ['9'.repeat(9000), [`= 0${'9'.repeat(9000)}.`], [`${'9'.repeat(8999)}8`]],
])('numbers %#', (answer, right, wrong) => {
  expect(wrongOf(right, (output) => numbers(output, answer).ok)).toEqual([]);
  expect(wrongOf(wrong, (output) => !numbers(output, answer).ok)).toEqual([]);
});

test('numbers agrees with comparing the values that were printed', () => {
  const values = fc.array(fc.constantFrom(0, 1, -1, 0.5, -0.25, 1000, 12345.5), { maxLength: 3 });
  const spell = fc.constantFrom(
    String,
    (value) => value.toFixed(2),
    (value) => value.toExponential(),
    (value) => value.toLocaleString('en'),
  );
  const gap = fc.constantFrom(' ', ', ', '.\n', ' is ', '개 ', ')=(');
  holds(values, values, fc.boolean(), spell, gap, (some, answer, isRight, spelt, between) => {
    const output = isRight ? answer : some;
    const text = between + output.map((value) => spelt(value) + between).join('');
    return numbers(text, answer.join(' ')).ok === (output.join() === answer.join());
  });
});

test('exactIntegers holds integers to their value, and leaves the rest to the tolerance', () => {
  const loose = { type: 'tokens', ignoreCase: false, ...within(1e-6) };
  const strict = { ...loose, exactIntegers: true };
  const checks = [
    (output, answer, rules) => checkText(exchange(output, answer), rules),
    (output, answer, rules) => numbers(output, answer, { ...rules, type: 'numbers' }),
    anyOrder,
    (output, answer, rules) => returned('double[]', `[${output}]`, `[${answer}]`, rules),
    (output, answer, rules) => checkReturned(Buffer.from(output), Buffer.from(answer), 'double', rules),
  ];
  for (const check of checks)
    expect([
      check('1000000001', '1000000000', loose).ok,
      check('1000000001', '1000000000', strict).ok,
      check('7.0000001', '7', strict).ok,
      check('7.0', '7', strict).ok,
      check('7.5000001', '7.5', strict).ok,
    ]).toEqual([true, false, false, true, true]);
});

test.each([
  ['^Sum: \\d+$\n', ['Go\r\nSum: 7\r\nBye', '\x1b[1mSum: 7\x1b[0m'], ['A Sum: 7', 'Sum: 7 ', 'sum: 7']],
  ['(?i)é.a\r\n', ['É A'], ['é\na']],
  ['a\nb\n', ['a\nb'], ['a b']],
  ['\\bVISA\\n\\z\n', ['Number: VISA\n'], ['VISA', 'VISA\nAMEX\n']],
  ['(a+)+$\n', ['aaa'], [`${'a'.repeat(100_000)}!`]],
])('regex %j', (answer, right, wrong) => {
  expect(wrongOf(right, (output) => regex(output, answer).ok)).toEqual([]);
  expect(wrongOf(wrong, (output) => !regex(output, answer).ok)).toEqual([]);
});

test('regex agrees with the language’s own engine', () => {
  const atoms = fc.constantFrom('a', 'B', '.', '^', '$', 'a*', '(a|b)+', '\\d?', '\\s', '\\b', '[^a]', '\\n');
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'B', '1', ' ', '\n') });
  holds(fc.array(atoms, { maxLength: 4 }), text, fc.boolean(), (parts, output, ignoreCase) => {
    const pattern = parts.join('');
    return (
      regex(output, `${pattern}\n`, { ignoreCase }).ok === new RegExp(pattern, ignoreCase ? 'mi' : 'm').test(output)
    );
  });
});

test('a search that runs out of time leaves the mark open', () => {
  const slow = exchange('ab'.repeat(1 << 20), '\\b(\\w?){900}[cd]$');
  expect(() => checkRegex(slow, { ignoreCase: false }, 20)).toThrow(JudgeError);
});

test('a long search gives the same answers, and lets other work go on', async () => {
  const search = (pattern, budgetMs) =>
    checkRegexWithoutBlocking(exchange(`${'ab\n'.repeat(1 << 18)}END\n`, pattern), { ignoreCase: true }, budgetMs);
  expect(await search('^end$')).toEqual({ ok: true });
  expect(await search('^nd$')).toEqual({ ok: false, message: 'nothing in the output matches /^nd$/' });
  const slow = search('\\b(\\w?){900}[cd]$', 50);
  expect(await Promise.race([slow, new Promise((resolve) => setImmediate(resolve, 'other work'))])).toBe('other work');
  await expect(slow).rejects.toThrow(JudgeError);
});

test('anyOrder agrees with trying every order', () => {
  const canPair = (left, right, fits) =>
    left.length === right.length &&
    (left.length === 0 ||
      right.some((item, at) => fits(left[0], item) && canPair(left.slice(1), right.toSpliced(at, 1), fits)));
  const lists = fc.integer({ min: 1, max: 2 }).chain((width) => {
    const row = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: width, maxLength: width });
    const rows = fc.array(row, { minLength: 3, maxLength: 4 });
    return fc.tuple(rows, rows);
  });
  holds(lists, fc.boolean(), fc.boolean(), fc.constantFrom(0, 1), ([some, answer], isShuffled, isDeep, error) => {
    const output = isShuffled ? answer.map((row, at) => (at ? row : row.toReversed())).toReversed() : some;
    const near = (a, b) => Math.abs(a - b) <= error;
    const isRight = canPair(output, answer, (a, b) =>
      isDeep ? canPair(a, b, near) : a.every((x, at) => near(x, b[at])),
    );
    const rules = {
      anyOrder: isDeep ? 'deep' : true,
      ...(error && { type: 'tokens', tolerance: { absolute: error, relative: 0 } }),
    };
    const asText = (rows) => rows.map((row) => `${row.join(' ')}\n`).join('');
    expect([
      anyOrder(asText(output), asText(answer), rules).ok,
      returned(error ? 'double[][]' : 'int[][]', JSON.stringify(output), JSON.stringify(answer), rules).ok,
    ]).toEqual([isRight, isRight]);
  });
});

test('what each forgives', () => {
  const results = [
    anyOrder('b  \r\n\r\na', 'a\nb\n'),
    anyOrder('B\nÉ', 'é\nb\n', { ignoreCase: true }),
    anyOrder(' c\na   b', 'a b\nc\n', { type: 'tokens' }),
    contains('ÉTÉ', 'été', { ignoreCase: true }),
    numbers('pi is 3.1416', '3.14159', { type: 'numbers', ...within(1e-4) }),
    returned('string[]', '["\\u00e9", "A"]', '["a","é"]', { ignoreCase: true }),
    returned('long[]', '[2.0, -0]', '[0,2]'),
    returned('double[]', '[1, 0.30000000000000004]', '[0.3,1.0]'),
  ];
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
});

test.each([
  [contains('Sum\nis 17', 'Sum\n7'), '"7" was not found after "Sum" (line 1)', 'inside-word'],
  [contains('b a', 'a\nb'), '"b" was not found after "a" (line 1)', 'too-early'],
  [contains('Visa', 'VISA'), '"VISA" was not found in the output', 'letter-case'],
  [contains('', 'VISA'), 'nothing was printed; expected "VISA"'],
  [regex('7 \n', '^7$\n'), 'nothing in the output matches /^7$/', 'line-ends'],
  [numbers('Give 2 values: 7', '7'), 'number 1: expected 7, got 2 on line 1: "Give 2 values: 7"', 'other-numbers'],
  [numbers('1 2', '1 2 3'), '3 was not found after 2: the output has only 2 numbers'],
  [numbers('1\nor 2', '1'), 'expected 1 number, but there is also 2 on line 2: "or 2"', 'other-numbers'],
  [anyOrder('b\nc', 'a\nb'), 'the line "c" is not in the answer'],
  [anyOrder('b\nb', 'a\nb'), 'the line "b" is there too often: the answer has it once'],
  [anyOrder('b', 'a\nb'), 'the line "a" is missing'],
  [returned('int[][]', '[[2,1]]', '[[1,2]]'), 'return value: the item [2, 1] is not in the answer'],
  [returned('long[]', '[9007199254740992]', '[9007199254740993]'), expect.stringContaining('is not in the answer')],
  [returned('int[]', '["1"]', '[1]'), 'return value: expected int, got "1"'],
  [returned('int[]', '[1,', '[1]'), 'return value: expected int, got nothing (null, None or undefined)'],
  [
    returned('double[]', `[${'1,'.repeat(5001)}${'2,'.repeat(4998)}2]`, `[${'1,2,'.repeat(4999)}1,2]`),
    'return value: the item 1 is there too often: the answer has it 5000 times',
  ],
])('a failure is explained: %#', (result, message, kind) => {
  expect([result.ok, result.message, result.difference]).toEqual([false, message, undefined]);
  expect(result.nearMiss?.kind).toBe(kind);
});
