/** The built-in comparisons. They only find where an output departs from the answer, in constant memory. */
import type { Comparison } from '../model/problem.ts';
import type { Data } from '../storage/data.ts';
import { type Cursor, END, foldCase, isSpace, NEWLINE, withCursors } from './cursor.ts';
import { isInteger } from './decimal.ts';
import { decidingPlaces, isSameNumber, isWithinTolerance, NumberToken, passAgreeingDigits } from './numbers.ts';

/** Byte offsets into each. */
export interface Mismatch {
  output: number;
  answer: number;
}

type FindMismatch = (output: Cursor, answer: Cursor, comparison: Comparison) => Mismatch | undefined;

function here(output: Cursor, answer: Cursor): Mismatch {
  return { output: output.offset, answer: answer.offset };
}

/** Passes the bytes that the two have in common. */
function skipSame(output: Cursor, answer: Cursor, ignoreCase: boolean): void {
  while (output.peek() !== END && answer.peek() !== END) {
    const [left, right] = [output.bytes, answer.bytes];
    const shift = answer.at - output.at;
    const end = Math.min(output.end, answer.end - shift);
    let at = output.at;
    while (
      at < end &&
      (left[at] === right[at + shift] || (ignoreCase && foldCase(left[at]) === foldCase(right[at + shift])))
    )
      at++;
    output.at = at;
    answer.at = at + shift;
    if (at < end) return;
  }
}

/** Passes the blanks before a line's end, and gives the byte after them. */
function skipBlanks(cursor: Cursor): number {
  while (cursor.peek() !== NEWLINE && isSpace(cursor.peek())) cursor.at++;
  return cursor.peek();
}

const exact: FindMismatch = (output, answer, { ignoreCase }) => {
  skipSame(output, answer, ignoreCase);
  return output.peek() === END && answer.peek() === END ? undefined : here(output, answer);
};

const lines: FindMismatch = (output, answer, { ignoreCase }) => {
  for (;;) {
    skipSame(output, answer, ignoreCase);
    const mismatch = here(output, answer);
    const next = [skipBlanks(output), skipBlanks(answer)];
    if (next.some((byte) => byte !== NEWLINE && byte !== END)) return mismatch;
    if (next.includes(END))
      return output.skipSpace() === END && answer.skipSpace() === END ? undefined : here(output, answer);
  }
};

function passSameToken(output: Cursor, answer: Cursor, ignoreCase: boolean): boolean {
  for (; ; output.at++, answer.at++) {
    const left = output.peek();
    const right = answer.peek();
    if (left === END || isSpace(left)) return right === END || isSpace(right);
    if (left !== right && !(ignoreCase && foldCase(left) === foldCase(right))) return false;
  }
}

function passSameSpace(output: Cursor, answer: Cursor): boolean {
  for (; isSpace(output.peek()) || isSpace(answer.peek()); output.at++, answer.at++)
    if (output.peek() !== answer.peek()) return false;
  return true;
}

const tokens: FindMismatch = (output, answer, { ignoreCase, tolerance, exactSpacing, exactIntegers }) => {
  const [actual, expected] = [new NumberToken(output), new NumberToken(answer)];
  const places = tolerance ? decidingPlaces(tolerance) : Infinity;
  for (;;) {
    if (exactSpacing && !passSameSpace(output, answer)) return here(output, answer);
    const outputEnded = output.skipSpace() === END;
    const answerEnded = answer.skipSpace() === END;
    if (outputEnded || answerEnded) return outputEnded === answerEnded ? undefined : here(output, answer);
    if (tolerance && passAgreeingDigits(output, answer, places)) continue;
    if (tolerance && expected.read()) {
      if (!actual.read()) return here(output, answer);
      const isExact = exactIntegers && isInteger(expected.text());
      const fits = isExact
        ? isSameNumber(actual.text(), expected.text())
        : isWithinTolerance(actual, expected, tolerance);
      if (!fits) return here(output, answer);
      output.at = actual.end;
      answer.at = expected.end;
    } else if (!passSameToken(output, answer, ignoreCase)) {
      return here(output, answer);
    }
  }
};

const COMPARERS: Record<string, FindMismatch> = { exact, lines, tokens };

function sameBytes(output: Cursor, answer: Cursor): boolean {
  while (output.peek() !== END && answer.peek() !== END) {
    const size = Math.min(output.end - output.at, answer.end - answer.at);
    if (output.bytes.compare(answer.bytes, answer.at, answer.at + size, output.at, output.at + size) !== 0)
      return false;
    output.at += size;
    answer.at += size;
  }
  return true;
}

export function isIdentical(output: Data, answer: Data): boolean {
  if (output.length !== answer.length) return false;
  return Buffer.isBuffer(output) && Buffer.isBuffer(answer)
    ? output.equals(answer)
    : withCursors(output, answer, sameBytes);
}

export function compare(output: Data, answer: Data, comparison: Comparison, readBytes?: number): Mismatch | undefined {
  if (isIdentical(output, answer)) return undefined;
  return withCursors(output, answer, (left, right) => COMPARERS[comparison.type](left, right, comparison), readBytes);
}
