/** Puts a mismatch into words. */
import type { Comparison } from '../model/problem.ts';
import type { Difference } from '../model/report.ts';
import { type Data, piecesOf, readPart } from '../storage/data.ts';
import type { Mismatch } from './compare.ts';
import { isSpace, NEWLINE } from './cursor.ts';
import { describeError, toleranceFor } from './numbers.ts';

const LINE_CONTEXT = 80;
const TOKEN_CONTEXT = 40;

interface Spot {
  line: number;
  /** Counted along the line, from 1. */
  tokenNumber: number;
  lineText: string;
  /** The token at the offset or, after blanks, the next on its line. Empty at the line's end. */
  token: string;
  ended: boolean;
}

/** The text around an offset, out to the nearest bounds or as far as `context` allows. */
function around(data: Data, offset: number, context: number, isBound: (byte: number) => boolean): string {
  const start = Math.max(0, offset - context);
  const bytes = readPart(data, start, offset - start + context);
  let [from, to] = [offset - start, offset - start];
  while (from > 0 && !isBound(bytes[from - 1])) from--;
  while (to < bytes.length && !isBound(bytes[to])) to++;
  const text = bytes.toString('utf8', from, to);
  const head = from === 0 && start > 0 ? `…${text.replace(/^\uFFFD+/, '')}` : text;
  return to === bytes.length && start + to < data.length ? `${head.replace(/\uFFFD$/, '')}…` : head;
}

function spotAt(data: Data, offset: number): Spot {
  let [line, tokensBefore, inToken] = [1, 0, false];
  for (const piece of piecesOf(data, offset)) {
    for (let at = 0; at < piece.length; at++) {
      const space = isSpace(piece[at]);
      if (inToken && space) tokensBefore++;
      inToken = !space;
      if (piece[at] !== NEWLINE) continue;
      line++;
      tokensBefore = 0;
    }
  }
  const blanks = inToken
    ? 0
    : readPart(data, offset, LINE_CONTEXT).findIndex((byte) => byte === NEWLINE || !isSpace(byte));
  return {
    line,
    tokenNumber: tokensBefore + 1,
    lineText: around(data, offset, LINE_CONTEXT, (byte) => byte === NEWLINE),
    token: around(data, offset + Math.max(0, blanks), TOKEN_CONTEXT, isSpace),
    ended: offset >= data.length,
  };
}

/** The spot of what follows on the line, for an offset that may be at the end of a token. */
function spotAfter(data: Data, offset: number): Spot {
  const [byte = NEWLINE] = readPart(data, offset, 1);
  if (!isSpace(byte)) return spotAt(data, offset);
  if (byte !== NEWLINE) return spotAt(data, offset + 1);
  const spot = spotAt(data, offset);
  return { ...spot, token: '', tokenNumber: spot.tokenNumber + (spot.token ? 1 : 0) };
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
  let [actual, expected] = [spotAt(output, at.output), spotAt(answer, at.answer)];
  const difference = { line: actual.line, expected: expected.lineText, actual: actual.lineText };
  if (output.length === 0) return { message: `nothing was printed; expected ${quoted(expected.lineText)}`, difference };
  const isAtSpace = (data: Data, offset: number): boolean => isSpace(readPart(data, offset, 1)[0]);
  if (comparison.exactSpacing && (isAtSpace(output, at.output) || isAtSpace(answer, at.answer)))
    return {
      message: `line ${actual.line}: the tokens or the spacing differ from ${quoted(expected.lineText)}`,
      difference,
    };
  if (actual.token === expected.token && comparison.type !== 'tokens') {
    // They part at a token's end, so the next tokens are the ones to show.
    [actual, expected] = [spotAfter(output, at.output), spotAfter(answer, at.answer)];
  }
  if (actual.token !== expected.token || comparison.type === 'tokens')
    return { message: sentence(actual, expected, comparison), difference };
  const endings = `line ${difference.line}: the line ends differ`;
  const spacing = `line ${difference.line}: the spacing differs: expected ${quoted(difference.expected)}, got ${quoted(difference.actual)}`;
  return { message: difference.expected === difference.actual ? endings : spacing, difference };
}
