import { isAscii } from 'node:buffer';
import type { Comparison } from '../model/problem.ts';
import type { NearMiss } from '../model/report.ts';
import { type Data, readAll, readPart } from '../storage/data.ts';
import { ACCEPTED, type CheckResult, type Exchange } from './checker.ts';
import { compare, type Mismatch } from './compare.ts';
import { describeMismatch } from './describe.ts';

/** Hints take further passes over the output, which a large one is not worth. */
const MAX_HINTED_BYTES = 4 << 20;
const NEGATIVE_ZERO = /(?<![\w.])-(0(?:\.0+)?)(?!\.?\d)/g;

function tokenAt(data: Data, offset: number): string {
  return readPart(data, offset, 64).toString().split(/\s/)[0];
}

/** Whether the number is the answer, cut short or rounded. */
function lacksDigits(actual: string, expected: string): boolean {
  const [, places = '', power = '0'] = /^[-+]?\d*\.(\d+)(?:e([-+]?\d+))?$/i.exec(actual) ?? [];
  const isNear = Math.abs(Number(actual) - Number(expected)) < 10 ** (Number(power) - places.length);
  return places !== '' && isNear;
}

function nearMissOf({ output, answer }: Exchange, at: Mismatch, comparison: Comparison): NearMiss | undefined {
  const token = tokenAt(output, at.output);
  const [zero] = token.match(NEGATIVE_ZERO) ?? [];
  if (zero && token.replace(NEGATIVE_ZERO, '$1') === tokenAt(answer, at.answer))
    return { kind: 'negative-zero', detail: zero };
  if (comparison.tolerance && lacksDigits(tokenAt(output, at.output), tokenAt(answer, at.answer))) {
    return { kind: 'few-decimals' };
  }
  if (output.length > MAX_HINTED_BYTES) return undefined;
  const passes = (change: Partial<Comparison>): boolean => !compare(output, answer, { ...comparison, ...change });
  if (comparison.type === 'exact' && passes({ type: 'lines' })) return { kind: 'line-ends' };
  if (comparison.type !== 'tokens' && passes({ type: 'tokens' })) return { kind: 'layout' };
  if (!comparison.ignoreCase && passes({ ignoreCase: true })) return { kind: 'letter-case' };
  const composed = (data: Data): Buffer => Buffer.from(readAll(data).toString().normalize());
  if (
    answer.length <= MAX_HINTED_BYTES &&
    !isAscii(readAll(answer)) &&
    !compare(composed(output), composed(answer), comparison)
  )
    return { kind: 'unicode-form' };
  if (!comparison.tolerance && passes({ type: 'tokens', tolerance: { absolute: 0, relative: 0 } })) {
    return { kind: 'number-form' };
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
    nearMiss: nearMissOf(exchange, mismatch, comparison),
  };
}
