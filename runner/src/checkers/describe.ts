/** Puts a mismatch into words. */
import type { Comparison } from '../model/problem.ts';
import type { Difference } from '../model/report.ts';
import { type Data, readPart } from '../storage/data.ts';
import type { Mismatch } from './compare.ts';
import { isSpace, NEWLINE } from './cursor.ts';
import { describeError, toleranceFor } from './numbers.ts';
import {
  isNewline,
  LINE_CONTEXT,
  type Position,
  placeOf,
  positionOf,
  type Span,
  spanAround,
  textAround,
} from './place.ts';

const TOKEN_CONTEXT = 40;
const MAX_BLANKS = 4096;

interface Spot extends Position {
  /** Counted along the line, from 1. */
  tokenNumber: number;
  lineText: string;
  /** The token that differs, or else the next on the line. Empty at the line's end. */
  token: string;
  tokenSpan: Span;
  blanksSpan: Span;
  ended: boolean;
}

function isNoBlank(byte: number): boolean {
  return byte === NEWLINE || !isSpace(byte);
}

function isInToken(data: Data, offset: number): boolean {
  return offset >= 0 && offset < data.length && !isSpace(readPart(data, offset, 1)[0]);
}

/** Unless the two part within a token, one that ends at the offset was accepted, and the next is the one to show. */
function spotAt(data: Data, offset: number, isWithinToken: boolean): Spot {
  const start = isWithinToken ? offset : spanAround(data, offset, MAX_BLANKS, isNoBlank)[1];
  const hasToken = isWithinToken || isInToken(data, start);
  const position = positionOf(data, start);
  return {
    ...position,
    tokenNumber: position.tokensBefore + (!hasToken && isInToken(data, start - 1) ? 2 : 1),
    lineText: textAround(data, offset, LINE_CONTEXT, isNewline),
    token: hasToken ? textAround(data, start, TOKEN_CONTEXT, isSpace) : '',
    tokenSpan: hasToken ? spanAround(data, start, TOKEN_CONTEXT, isSpace) : [start, start],
    blanksSpan: spanAround(data, offset, TOKEN_CONTEXT, isNoBlank),
    ended: start >= data.length,
  };
}

/** With what cannot be seen spelt out. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/(?! )[\p{Cf}\p{Z}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

function sentence(actual: Spot, expected: Spot, comparison: Comparison): string {
  const tolerance = toleranceFor(expected.token, comparison);
  const place = `line ${actual.line}, token ${actual.tokenNumber}`;
  if (actual.ended && !actual.token)
    return `the output ends too soon: expected ${quoted(expected.token)} on line ${expected.line}`;
  if (expected.ended && !expected.token) return `${place}: expected the end of the output, got ${quoted(actual.token)}`;
  const shown = ({ token }: Spot): string => (token ? quoted(token) : 'the end of the line');
  return `${place}: expected ${shown(expected)}, got ${shown(actual)}${tolerance ? describeError(actual.token, expected.token, tolerance) : ''}`;
}

export function describeMismatch(
  output: Data,
  answer: Data,
  at: Mismatch,
  comparison: Comparison,
): { message: string; difference: Difference } {
  const sides: [Data, number][] = [
    [output, at.output],
    [answer, at.answer],
  ];
  const isWithinToken = sides.some(([data, offset]) => isInToken(data, offset - 1) && isInToken(data, offset));
  const [actual, expected] = sides.map(([data, offset]) => spotAt(data, offset, isWithinToken));
  const folded = ({ token }: Spot): string =>
    comparison.ignoreCase ? token.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : token;
  const isAtSpace = comparison.exactSpacing && sides.some(([data, offset]) => isSpace(readPart(data, offset, 1)[0]));
  const isSpacing = !isWithinToken && (comparison.type === 'tokens' ? isAtSpace : folded(actual) === folded(expected));
  const span = isSpacing ? 'blanksSpan' : 'tokenSpan';
  const difference: Difference = {
    line: actual.line,
    expected: expected.lineText,
    actual: actual.lineText,
    places: { expected: placeOf(answer, expected[span], expected), actual: placeOf(output, actual[span], actual) },
  };
  if (output.length === 0) return { message: `nothing was printed; expected ${quoted(expected.lineText)}`, difference };
  if (isAtSpace)
    return {
      message: `line ${actual.line}: the tokens or the spacing differ from ${quoted(expected.lineText)}`,
      difference,
    };
  if (!isSpacing) return { message: sentence(actual, expected, comparison), difference };
  const endings = `line ${difference.line}: the line ends differ`;
  const spacing = `line ${difference.line}: the spacing differs: expected ${quoted(difference.expected)}, got ${quoted(difference.actual)}`;
  return { message: difference.expected === difference.actual ? endings : spacing, difference };
}
