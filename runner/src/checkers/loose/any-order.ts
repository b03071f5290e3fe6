/** The same lines in any order. Blank lines do not count. */
import type { Comparison } from '../../model/problem.ts';
import type { Data } from '../../storage/data.ts';
import { ACCEPTED, type CheckResult, type Exchange } from '../checker.ts';
import { MAX_NUMBER_BYTES } from '../cursor.ts';
import { isDecimal } from '../decimal.ts';
import { describeUnpaired, findUnpaired, type Item } from './unordered.ts';
import { cited, filledLines, wholeOf } from './visible-text.ts';

function textOf(item: Item): string {
  return typeof item === 'string' ? item : Array.isArray(item) ? item.map(textOf).join(' ') : item.number;
}

export function checkAnyOrder({ output, answer }: Exchange, comparison: Comparison): CheckResult {
  const { type, ignoreCase, tolerance, anyOrder } = comparison;
  const inTokens = type === 'tokens' || anyOrder === 'deep';
  const tokenOf = (token: string): Item =>
    tolerance && token.length <= MAX_NUMBER_BYTES && isDecimal(token) ? { number: token } : token;
  /** Past `room` tokens in all, an output is wrong whatever follows, so no more of it is split. */
  function* itemsOf(data: Data, room: number): Generator<Item> {
    const whole = wholeOf(data).toString();
    let left = room;
    for (const { text } of filledLines(ignoreCase ? whole.toLowerCase() : whole)) {
      const tokens = inTokens && text.trimStart().split(/[ \t\v\f\r]+/, left + 20);
      yield tokens ? tokens.map(tokenOf) : text;
      left -= tokens ? tokens.length : 0;
      if (left < 0) return;
    }
  }
  const wanted = [...itemsOf(answer, answer.length)];
  const room = wanted.reduce((sum: number, item) => sum + (Array.isArray(item) ? item.length : 0), 0);
  const unpaired = findUnpaired(itemsOf(output, room), wanted, comparison);
  if (!unpaired) return ACCEPTED;
  const line = cited(textOf(unpaired.item));
  const message =
    output.length === 0 ? `nothing was printed; expected ${line}` : describeUnpaired(unpaired, `the line ${line}`);
  return { ok: false, message };
}
