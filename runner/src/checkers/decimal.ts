/** Decimal numbers compared exactly, so that rounding never decides a verdict. */
import type { Tolerance } from '../model/problem.ts';

/** digits × 10^exponent */
interface Decimal {
  digits: bigint;
  exponent: number;
}

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i;

/** An answer with a larger exponent is only text. An output's is clamped at twice this, which changes no comparison. */
const MAX_EXPONENT = 9999;

function parse(text: string, maxExponent = Infinity): Decimal | undefined {
  const [, sign, whole, fraction = '', power = '0'] = DECIMAL.exec(text) ?? [];
  if (sign === undefined || Math.abs(Number(power)) > maxExponent) return undefined;
  const exponent = Math.max(-2 * MAX_EXPONENT, Math.min(2 * MAX_EXPONENT, Number(power)));
  return { digits: BigInt(sign + whole + fraction), exponent: exponent - fraction.length };
}

export function isDecimal(text: string): boolean {
  return DECIMAL.test(text);
}

export function isInteger(text: string): boolean {
  return /^[-+]?\d+$/.test(text);
}

/** One spelling for all the ways to write a decimal's value, however long it is. */
export function canonicalDecimal(text: string): string {
  const [, sign, whole, fraction = '', power = '0'] = DECIMAL.exec(text) as string[];
  const digits = whole + fraction;
  let [start, end] = [0, digits.length];
  while (digits[start] === '0') start++;
  if (start === end) return '0';
  while (digits[end - 1] === '0') end--;
  return `${sign === '-' ? '-' : ''}${digits.slice(start, end)}e${Number(power) + whole.length - end}`;
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function isWithinExactly(actualText: string, expectedText: string, tolerance: Tolerance): boolean {
  if (actualText === expectedText) return true;
  const [actual, expected] = [parse(actualText), parse(expectedText, MAX_EXPONENT)];
  if (!actual || !expected) return false;
  const [absolute, relative] = [tolerance.absolute, tolerance.relative].map((bound) => parse(String(bound)) as Decimal);
  const share = {
    digits: relative.digits * magnitude(expected.digits),
    exponent: relative.exponent + expected.exponent,
  };
  const all = [actual, expected, absolute, share];
  const lowest = Math.min(...all.map(({ exponent }) => exponent));
  const [got, wanted, ...bounds] = all.map(({ digits, exponent }) => digits * 10n ** BigInt(exponent - lowest));
  return bounds.some((bound) => magnitude(got - wanted) <= bound);
}
