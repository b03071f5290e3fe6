import { isAscii } from 'node:buffer';
import type { Comparison } from '../model/problem.ts';
import { type Data, readAll, readPart } from '../storage/data.ts';
import { ACCEPTED, type CheckResult, type Exchange } from './checker.ts';
import { compare, type Mismatch } from './compare.ts';
import { describeMismatch } from './describe.ts';

/** Hints take further passes over the output, which a large one is not worth. */
const MAX_HINTED_BYTES = 4 << 20;

function tokenAt(data: Data, offset: number): string {
  return readPart(data, offset, 64).toString().split(/\s/)[0];
}

/** Whether the number is the answer, cut short or rounded. */
function lacksDigits(actual: string, expected: string): boolean {
  const [, places = '', power = '0'] = /^[-+]?\d*\.(\d+)(?:e([-+]?\d+))?$/i.exec(actual) ?? [];
  const isNear = Math.abs(Number(actual) - Number(expected)) < 10 ** (Number(power) - places.length);
  return places !== '' && isNear;
}

function hintFor({ output, answer }: Exchange, at: Mismatch, comparison: Comparison): string | undefined {
  if (comparison.tolerance && lacksDigits(tokenAt(output, at.output), tokenAt(answer, at.answer))) {
    return 'too few decimal places: the value is right as far as it goes, so print more digits';
  }
  if (output.length > MAX_HINTED_BYTES) return undefined;
  const passes = (change: Partial<Comparison>): boolean => !compare(output, answer, { ...comparison, ...change });
  if (comparison.type === 'exact' && passes({ type: 'lines' }))
    return 'only blanks at line ends, or the last newline, differ';
  if (comparison.type !== 'tokens' && passes({ type: 'tokens' }))
    return 'the right values in the wrong layout: check the spaces and line breaks';
  if (!comparison.ignoreCase && passes({ ignoreCase: true })) return 'only upper and lower case differ';
  const composed = (data: Data): Buffer => Buffer.from(readAll(data).toString().normalize());
  if (
    answer.length <= MAX_HINTED_BYTES &&
    !isAscii(readAll(answer)) &&
    !compare(composed(output), composed(answer), comparison)
  )
    return 'the same letters in another Unicode form: one side has them composed, and the other in parts';
  if (!comparison.tolerance && passes({ type: 'tokens', tolerance: { absolute: 0, relative: 0 } })) {
    return 'the right numbers, written differently: check the decimal places';
  }
  return undefined;
}

export function checkText(exchange: Exchange, comparison: Comparison): CheckResult {
  const { output, answer } = exchange;
  const mismatch = compare(output, answer, comparison);
  if (!mismatch) return ACCEPTED;
  return {
    ok: false,
    ...describeMismatch(output, answer, mismatch, comparison),
    hint: hintFor(exchange, mismatch, comparison),
  };
}
