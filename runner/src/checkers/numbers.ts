/** The fast side of the tolerance check: doubles decide wherever their rounding cannot matter. */
import type { Comparison, Tolerance } from '../model/problem.ts';
import { type Cursor, isSpace, MAX_NUMBER_BYTES } from './cursor.ts';
import { canonicalDecimal, isDecimal, isInteger, isWithinExactly } from './decimal.ts';

const [PLUS, MINUS, POINT, ZERO, LOWER_E] = [43, 45, 46, 48, 101];
const QUICK_DIGITS = 40;
const QUICK_EXPONENT = 250;
const POWERS = Float64Array.from({ length: QUICK_EXPONENT + 1 }, (_, power) => Number(`1e${power}`));

/** Far above the relative error of adding up `QUICK_DIGITS` digits. */
const SLACK = 1e-13;

/** The token at a cursor, read as a number without moving the cursor. */
export class NumberToken {
  /** Close to the true value, or NaN where only exact arithmetic will do. */
  value = 0.5;
  /** Where the token ends in the cursor's window. */
  end = 0;
  private readonly cursor: Cursor;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
  }

  text(): string {
    return this.cursor.bytes.toString('latin1', this.cursor.at, this.end);
  }

  /** False if the token is not a decimal number. */
  read(): boolean {
    this.cursor.ensure(MAX_NUMBER_BYTES + 1);
    const { bytes, at: start } = this.cursor;
    const limit = Math.min(this.cursor.end, start + MAX_NUMBER_BYTES + 1);
    const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    let at = first;
    let mantissa = 0;
    let point = -1;
    for (; at < limit; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) mantissa = mantissa * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    const digits = at - first - (point < 0 ? 0 : 1);
    if (digits === 0) return false;
    let exponent = point < 0 ? 0 : point + 1 - at;
    if (at < limit && (bytes[at] | 32) === LOWER_E) {
      const sign = ++at < limit && (bytes[at] === MINUS || bytes[at] === PLUS) ? bytes[at++] : PLUS;
      const powerStart = at;
      let power = 0;
      for (; at < limit && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) power = power * 10 + bytes[at] - ZERO;
      if (at === powerStart) return false;
      exponent += sign === MINUS ? -power : power;
    }
    if (at - start > MAX_NUMBER_BYTES || (at < limit && !isSpace(bytes[at]))) return false;
    this.end = at;
    if (digits > QUICK_DIGITS || Math.abs(exponent) > QUICK_EXPONENT) this.value = Number.NaN;
    else
      this.value =
        (bytes[start] === MINUS ? -1 : 1) * (exponent < 0 ? mantissa / POWERS[-exponent] : mantissa * POWERS[exponent]);
    return true;
  }
}

type Approximation = Pick<NumberToken, 'value' | 'text'>;

export function isWithinTolerance(actual: Approximation, expected: Approximation, tolerance: Tolerance): boolean {
  const size = Math.abs(expected.value);
  const error = Math.abs(actual.value - expected.value);
  const allowed = Math.max(tolerance.absolute, tolerance.relative * size);
  const doubt = SLACK * (size + error + allowed);
  if (error + doubt < allowed) return true;
  if (error - doubt > allowed) return false;
  return isWithinExactly(actual.text(), expected.text(), tolerance);
}

/** The tolerance that applies to one number of an answer. */
export function toleranceFor(
  expected: string,
  { tolerance, exactIntegers }: Pick<Comparison, 'tolerance' | 'exactIntegers'>,
): Tolerance | undefined {
  return exactIntegers && isInteger(expected) ? undefined : tolerance;
}

/** Both must be decimals. Without a tolerance their values must be equal. */
export function isSameNumber(actual: string, expected: string, tolerance?: Tolerance): boolean {
  if (actual === expected) return true;
  if (!tolerance || Math.max(actual.length, expected.length) > MAX_NUMBER_BYTES)
    return canonicalDecimal(actual) === canonicalDecimal(expected);
  const near = (text: string): Approximation => ({ value: Number(text), text: () => text });
  return isWithinTolerance(near(actual), near(expected), tolerance);
}

/** How far off a number is, against what was allowed. Empty unless both are numbers. */
export function describeError(actual: string, expected: string, { absolute, relative }: Tolerance): string {
  if (!isDecimal(actual) || !isDecimal(expected)) return '';
  const shown = (value: number): string => {
    const rounded = Number(value.toPrecision(2));
    return rounded === 0 || (rounded >= 0.001 && rounded < 1e6) ? String(rounded) : rounded.toExponential();
  };
  const error = Math.abs(Number(actual) - Number(expected));
  const share = Number(expected) === 0 ? '' : `, relative ${shown(error / Math.abs(Number(expected)))}`;
  const allowed =
    absolute === relative ? shown(absolute) : `${shown(absolute)} absolute or ${shown(relative)} relative`;
  return ` (off by ${shown(error)}${share}; the tolerance is ${allowed})`;
}

/** Plain decimals that agree to this many places differ by less than the absolute tolerance. */
export function decidingPlaces({ absolute }: Tolerance): number {
  const places = POWERS.findIndex((power) => 1 / power < absolute * (1 - SLACK));
  return places < 0 ? Infinity : places;
}

/** Where the digits from `at` end, if a blank ends them before `limit`; otherwise 0. */
function endOfDigits(bytes: Buffer, at: number, limit: number): number {
  let end = at;
  while (end < limit && bytes[end] >= 48 && bytes[end] <= 57) end++;
  return end < limit && isSpace(bytes[end]) ? end : 0;
}

/** Passes two plain decimals if their common start shows that they are close enough. It spares reading their values. */
export function passAgreeingDigits(output: Cursor, answer: Cursor, places: number): boolean {
  const left = output.bytes;
  const right = answer.bytes;
  const shift = answer.at - output.at;
  const limit = Math.min(output.end, answer.end - shift, output.at + QUICK_DIGITS);
  const first = left[output.at] === MINUS && right[answer.at] === MINUS ? output.at + 1 : output.at;
  let at = first;
  let point = -1;
  for (; at < limit && left[at] === right[at + shift]; at++) {
    if (left[at] >= 48 && left[at] <= 57) continue;
    if (left[at] !== POINT || point >= 0) break;
    point = at;
  }
  if (point <= first || at - point - 1 < places) return false;
  const outputEnd = endOfDigits(left, at, limit);
  const answerEnd = endOfDigits(right, at + shift, limit + shift);
  if (outputEnd === 0 || answerEnd === 0) return false;
  output.at = outputEnd;
  answer.at = answerEnd;
  return true;
}
