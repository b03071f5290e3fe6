import { expect, test } from 'vitest';
import { checkText } from '../../src/checkers/text-checker.ts';

const TOKENS = { type: 'tokens' };
const LINES = { type: 'lines' };
const EXACT = { type: 'exact' };
const CLOSE = { ...TOKENS, tolerance: { absolute: 0.01, relative: 0 } };
const check = (output, answer, comparison) =>
  checkText({ input: Buffer.alloc(0), output: Buffer.from(output), answer: Buffer.from(answer) }, comparison);
const drawn = ({ line, before, fault, after, ended }) => `${line}: ${before}[${fault}]${after}${ended ? '$' : ''}`;

test.each([
  ['1\n2\n4\n', '1 2 3\n', TOKENS, '3: [4]', '1: 1 2 [3]'],
  ['1.001 2.5 3.001\n', '1 2 3\n', CLOSE, '1: 1.001 [2.5] 3.001', '1: 1 [2] 3'],
  ['1 2', '1 2 3', TOKENS, '1: 1 2[]$', '1: 1 2 [3]'],
  ['1 2', '1 23', TOKENS, '1: 1 [2]', '1: 1 [23]'],
  ['1 2 3', '1 2', TOKENS, '1: 1 2 [3]', '1: 1 2[]$'],
  ['1', '1\n2\n', LINES, '1: 1[]$', '2: [2]'],
  ['YES\n', 'yes 5\n', { ...LINES, ignoreCase: true }, '1: YES[]', '1: yes [5]'],
  ['a  B\n', 'a b\n', { ...LINES, ignoreCase: true }, '1: a[  ]B', '1: a[ ]b'],
  ['1\t2\n', '1 2\n', LINES, '1: 1[\t]2', '1: 1[ ]2'],
  ['1 \n', '1\n', EXACT, '1: 1[ ]', '1: 1[]'],
  ['1\r\n', '1\n', EXACT, '1: 1[\r]', '1: 1[]'],
  ['1 5\r\n', '1 2\n', TOKENS, '1: 1 [5]', '1: 1 [2]'],
  ['1.0  2.0\n', '1 2\n', { ...CLOSE, exactSpacing: true }, '1: 1.0[  ]2.0', '1: 1[ ]2'],
  ['가 각\n', '가 간\n', TOKENS, '1: 가 [각]', '1: 가 [간]'],
  ['', '7\n', TOKENS, '1: []$', '1: [7]'],
])('%j against %j marks only what was rejected', (output, answer, comparison, actual, expected) => {
  const { places } = check(output, answer, comparison).difference;
  expect([drawn(places.actual), drawn(places.expected)]).toEqual([actual, expected]);
});

test('a last token that was right is not blamed for an output that ends too soon', () => {
  for (const comparison of [TOKENS, LINES])
    expect(check('1', '1\n2\n', comparison).message).toBe('the output ends too soon: expected "2" on line 2');
});

test('any one wrong token is found, in any layout, with its own line and the lines around it', () => {
  let seed = 7;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  for (let round = 0; round < 200; round++) {
    const words = Array.from({ length: 1 + below(1500) }, (_, at) => `${['', '값', 'é😀'][below(3)]}${at}`);
    const wrong = below(words.length);
    const laidOut = (tokens) => {
      const width = [1, 3, 200][below(3)];
      const lines = [];
      for (let at = 0; at < tokens.length; at += width) lines.push(tokens.slice(at, at + width).join(' '));
      return {
        lines,
        at: Math.floor(wrong / width),
        token: tokens[wrong],
        text: lines.join('\n') + '\n'.repeat(below(2)),
      };
    };
    const sides = { expected: laidOut(words), actual: laidOut(words.with(wrong, `${words[wrong]}x`)) };
    const { places } = check(sides.actual.text, sides.expected.text, TOKENS).difference;
    for (const [side, { lines, at, token }] of Object.entries(sides)) {
      const { line, above, before, fault, after, below: under, continues } = places[side];
      expect([line, fault, continues]).toEqual([at + 1, token, lines.length > at + 4]);
      expect(lines[at]).toContain((before + fault + after).replaceAll('…', ''));
      const around = [...lines.slice(Math.max(0, at - 3), at), ...lines.slice(at + 1, at + 4)];
      const shown = [...above, ...under].map((text) => text.replace('…', ''));
      expect(shown).toEqual(
        around.map((text, index) => (Buffer.byteLength(text) > 80 ? text.slice(0, shown[index].length) : text)),
      );
    }
  }
});
