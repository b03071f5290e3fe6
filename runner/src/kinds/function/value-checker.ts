/** Compares one value with the answer by its declared type. Both are JSON, read as a stream. */

import { type Cursor, END, isSpace, MAX_NUMBER_BYTES } from '../../checkers/cursor.ts';
import { isDecimal, isWithinExactly } from '../../checkers/decimal.ts';
import { describeError } from '../../checkers/numbers.ts';
import type { Comparison, Tolerance } from '../../model/problem.ts';
import { type BaseType, baseType, isNode, typeName, type ValueType } from '../../model/signature.ts';
import { counted } from '../../model/units.ts';

const [QUOTE, BACKSLASH] = [34, 92];
export const [COMMA, OPEN, CLOSE] = [44, 91, 93];
const PARTS: Record<string, [string, string] | undefined> = { ListNode: ['list', 'node'], TreeNode: ['tree', 'place'] };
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

export function fitsType(token: string, scalar: BaseType): boolean {
  if (scalar === 'void') return token === 'null';
  if (scalar === 'string' || scalar === 'char') return stringOf(token) !== undefined;
  if (scalar === 'bool') return token === 'true' || token === 'false';
  return scalar === 'double' ? isDecimal(token) : isDecimal(token) && Number.isInteger(Number(token));
}

/** Why a token that is no array cannot stand for this type. A driver writes `<cycle>` for nodes that never end. */
export function faultOfShape(token: string, type: ValueType): string {
  if (token !== '<cycle>') return `expected ${typeName(type)}, got ${shown(token)}`;
  return type.kind === 'TreeNode'
    ? 'the tree has a cycle: a node is its own descendant'
    : 'the list has a cycle: a node’s next leads back to an earlier node';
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

  private matches(actual: string, expected: string, scalar: BaseType): boolean {
    if (actual === expected) return true;
    if (scalar === 'double') {
      const tolerance = this.toleranceFor(expected);
      return tolerance ? isWithinExactly(actual, expected, tolerance) : Number(actual) === Number(expected);
    }
    if (scalar === 'bool') return false;
    if (scalar !== 'string' && scalar !== 'char') return isWithinExactly(actual, expected, NO_ERROR);
    return stringOf(actual, this.ignoreCase) === stringOf(expected, this.ignoreCase);
  }

  private scalarFault(scalar: BaseType): string | undefined {
    const [actual, expected] = [readScalar(this.output), readScalar(this.answer)];
    if (!fitsType(actual, scalar)) return `expected the ${scalar} ${shown(expected)}, got ${shown(actual)}`;
    if (this.matches(actual, expected, scalar)) return undefined;
    const tolerance = scalar === 'double' && this.toleranceFor(expected);
    const error = tolerance ? describeError(actual, expected, tolerance) : '';
    return `expected ${shown(expected)}, got ${shown(actual)}${error}`;
  }

  private treeEntryFault(): string | undefined {
    const tokens = [readScalar(this.output), readScalar(this.answer)];
    const [actual, expected] = tokens.map((token) => (token === 'null' ? 'no node' : shown(token)));
    if (tokens[0] !== 'null' && !fitsType(tokens[0], 'int')) return `expected an int, got ${actual}`;
    const isSame = tokens.includes('null') ? actual === expected : this.matches(tokens[0], tokens[1], 'int');
    return isSame ? undefined : `expected ${expected}, got ${actual} (the tree is written by levels)`;
  }

  /** What is wrong with the next value, if anything. */
  fault(type: ValueType): string | undefined {
    if (type.kind !== 'array' && !isNode(type)) return this.scalarFault(type.kind);
    const cursors = [this.output, this.answer];
    if (cursors.some((cursor) => cursor.skipSpace() !== OPEN)) return faultOfShape(readScalar(this.output), type);
    for (const cursor of cursors) cursor.at++;
    const [whole, part] = PARTS[type.kind] ?? ['array', 'element'];
    const element = type.kind === 'array' ? type.element : baseType('int');
    for (let index = 0; ; index++) {
      const [outputEnds, answerEnds] = [this.output.skipSpace() === CLOSE, this.answer.skipSpace() === CLOSE];
      if (outputEnds && !answerEnds) return `the ${whole} is too short: it ends after ${counted(index, part)}`;
      if (answerEnds && !outputEnds) return `the ${whole} is too long: expected ${counted(index, part)}`;
      if (index > 0 && !outputEnds && this.output.peek() !== COMMA) return `the ${whole} is malformed`;
      if (outputEnds || index > 0) for (const cursor of cursors) cursor.at++;
      if (outputEnds) return undefined;
      this.path.push(index);
      const fault = type.kind === 'TreeNode' ? this.treeEntryFault() : this.fault(element);
      if (fault) return fault;
      this.path.pop();
    }
  }
}

/** What is wrong with the next value: where in it, as in `[1][0]`, and why. */
export interface Fault {
  place: string;
  cause: string;
}

export type ValueCheck = (output: Cursor, answer: Cursor, type: ValueType, comparison: Comparison) => Fault | undefined;

export const checkInOrder: ValueCheck = (output, answer, type, comparison) => {
  const comparer = new ValueComparer(output, answer, comparison);
  const cause = comparer.fault(type);
  return cause === undefined ? undefined : { place: comparer.path.map((index) => `[${index}]`).join(''), cause };
};
