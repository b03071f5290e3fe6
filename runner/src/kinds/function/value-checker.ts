/** Compares a function's return value with the answer by its declared type. Both are JSON, read as a stream. */

import { ACCEPTED, type CheckResult } from '../../checkers/checker.ts';
import { isIdentical } from '../../checkers/compare.ts';
import { type Cursor, END, isSpace, MAX_NUMBER_BYTES, withCursors } from '../../checkers/cursor.ts';
import { isDecimal, isWithinExactly } from '../../checkers/decimal.ts';
import { describeError } from '../../checkers/numbers.ts';
import type { Comparison, Tolerance } from '../../model/problem.ts';
import { elementOf, type Scalar, typeName, type ValueType } from '../../model/signature.ts';
import { counted } from '../../model/units.ts';
import type { Data } from '../../storage/data.ts';

const [QUOTE, BACKSLASH] = [34, 92];
export const [COMMA, OPEN, CLOSE] = [44, 91, 93];
const NO_ERROR: Tolerance = { absolute: 0, relative: 0 };

/** Two right programs seldom agree on the last bit of a double. */
const DEFAULT_TOLERANCE: Tolerance = { absolute: 1e-9, relative: 1e-9 };

export function toleranceOf({ type, tolerance }: Comparison): Tolerance | undefined {
  return tolerance ?? (type === 'exact' ? undefined : DEFAULT_TOLERANCE);
}

/** A string with its quotes, or any other token. */
export function readScalar(cursor: Cursor): string {
  const pieces: Buffer[] = [];
  const inString = cursor.skipSpace() === QUOTE;
  let [size, escaped, done] = [0, false, false];
  while (!done && cursor.peek() !== END) {
    const start = cursor.at;
    for (; !done && cursor.at < cursor.end; cursor.at++, size++) {
      const byte = cursor.bytes[cursor.at];
      done = inString
        ? size > 0 && byte === QUOTE && !escaped
        : byte === COMMA || byte === CLOSE || isSpace(byte) || size > MAX_NUMBER_BYTES;
      escaped = !escaped && byte === BACKSLASH;
      if (done && !inString) break;
    }
    if (done && pieces.length === 0) return cursor.bytes.toString('utf8', start, cursor.at);
    pieces.push(Buffer.from(cursor.bytes.subarray(start, cursor.at)));
  }
  return Buffer.concat(pieces).toString();
}

export function stringOf(token: string, ignoreCase = false): string | undefined {
  try {
    const text: string | undefined = token.startsWith('"') ? JSON.parse(token) : undefined;
    return ignoreCase ? text?.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text;
  } catch {
    return undefined;
  }
}

export function shown(token: string): string {
  if (token === 'null' || token === '') return 'nothing (null, None or undefined)';
  if (token.startsWith('[')) return 'an array';
  return token.length > 80 ? `${token.slice(0, 80).toWellFormed()}…` : token;
}

export function fitsType(token: string, scalar: Scalar): boolean {
  if (scalar === 'string') return stringOf(token) !== undefined;
  if (scalar === 'bool') return token === 'true' || token === 'false';
  return scalar === 'double' ? isDecimal(token) : isDecimal(token) && Number.isInteger(Number(token));
}

class ValueComparer {
  /** The indexes that lead to the value being compared. */
  readonly path: number[] = [];
  private readonly output: Cursor;
  private readonly answer: Cursor;
  private readonly ignoreCase: boolean;
  private readonly tolerance?: Tolerance;
  private readonly exactIntegers?: boolean;

  constructor(output: Cursor, answer: Cursor, comparison: Comparison) {
    this.output = output;
    this.answer = answer;
    this.ignoreCase = comparison.ignoreCase;
    this.tolerance = toleranceOf(comparison);
    this.exactIntegers = comparison.exactIntegers;
  }

  /** Languages differ on whether a whole double is written with a point, so its value decides. */
  private toleranceFor(expected: string): Tolerance | undefined {
    return this.exactIntegers && Number.isInteger(Number(expected)) ? undefined : this.tolerance;
  }

  private matches(actual: string, expected: string, scalar: Scalar): boolean {
    if (actual === expected) return true;
    if (scalar === 'double') {
      const tolerance = this.toleranceFor(expected);
      return tolerance ? isWithinExactly(actual, expected, tolerance) : Number(actual) === Number(expected);
    }
    if (scalar !== 'string') return isWithinExactly(actual, expected, NO_ERROR);
    return stringOf(actual, this.ignoreCase) === stringOf(expected, this.ignoreCase);
  }

  private scalarFault(scalar: Scalar): string | undefined {
    const [actual, expected] = [readScalar(this.output), readScalar(this.answer)];
    if (!fitsType(actual, scalar)) return `expected the ${scalar} ${shown(expected)}, got ${shown(actual)}`;
    if (this.matches(actual, expected, scalar)) return undefined;
    const tolerance = scalar === 'double' && this.toleranceFor(expected);
    const error = tolerance ? describeError(actual, expected, tolerance) : '';
    return `expected ${shown(expected)}, got ${shown(actual)}${error}`;
  }

  /** What is wrong with the next value, if anything. */
  fault(type: ValueType): string | undefined {
    if (type.depth === 0) return this.scalarFault(type.scalar);
    const cursors = [this.output, this.answer];
    if (cursors.some((cursor) => cursor.skipSpace() !== OPEN))
      return `expected ${typeName(type)}, got ${shown(readScalar(this.output))}`;
    for (const cursor of cursors) cursor.at++;
    const element = elementOf(type);
    for (let index = 0; ; index++) {
      const [outputEnds, answerEnds] = [this.output.skipSpace() === CLOSE, this.answer.skipSpace() === CLOSE];
      if (outputEnds && !answerEnds) return `the array is too short: it ends after ${counted(index, 'element')}`;
      if (answerEnds && !outputEnds) return `the array is too long: expected ${counted(index, 'element')}`;
      if (index > 0 && !outputEnds && this.output.peek() !== COMMA) return 'the array is malformed';
      if (outputEnds || index > 0) for (const cursor of cursors) cursor.at++;
      if (outputEnds) return undefined;
      this.path.push(index);
      const fault = this.fault(element);
      if (fault) return fault;
      this.path.pop();
    }
  }
}

function faultOf(
  output: Data,
  answer: Data,
  type: ValueType,
  comparison: Comparison,
  readBytes?: number,
): string | undefined {
  const compare = (left: Cursor, right: Cursor): string | undefined => {
    const comparer = new ValueComparer(left, right, comparison);
    const fault = comparer.fault(type) ?? (left.skipSpace() === END ? undefined : 'more follows the value');
    return fault && `return value${comparer.path.map((index) => `[${index}]`).join('')}: ${fault}`;
  };
  return withCursors(output, answer, compare, readBytes);
}

export function checkReturned(
  output: Data,
  answer: Data,
  type: ValueType,
  comparison: Comparison,
  readBytes?: number,
): CheckResult {
  const message = isIdentical(output, answer) ? undefined : faultOf(output, answer, type, comparison, readBytes);
  return message ? { ok: false, message } : ACCEPTED;
}

/** Why a returned value is not of its declared type, if it is not. */
export function typeFault(value: Data, type: ValueType): string | undefined {
  return faultOf(value, value, type, { type: 'exact', ignoreCase: false });
}
