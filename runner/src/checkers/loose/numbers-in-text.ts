/** The numbers in the output are the answer's, in order, whatever stands around them. */
import type { Comparison } from '../../model/problem.ts';
import type { NearMiss } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import { ACCEPTED, type CheckResult, type Exchange } from '../checker.ts';
import { describeError, isSameNumber, toleranceFor } from '../numbers.ts';
import { citedAround, lineAt, shortened, visibleText } from './visible-text.ts';
import { BEFORE_POINT, BEFORE_SIGN, BEFORE_THOUSANDS, THOUSANDS } from './words.ts';

// Runs of digits are read without the `u` flag, with which a long one would overflow the engine's stack.
const DIGITS = /\d+/g;
const REST = /(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const EXPONENT = /(?:[eE][-+]?\d+)?/y;
const AFTER_POINT = new RegExp(String.raw`(?<=${BEFORE_POINT}\.)`, 'uy');
const AFTER_SIGN = new RegExp(String.raw`(?<=${BEFORE_SIGN}-\p{Sc}?)`, 'uy');
const GROUPED = new RegExp(String.raw`${BEFORE_THOUSANDS}[1-9]\d{0,2}${THOUSANDS}`, 'uy');

const MAX_HINTED_LENGTH = 1 << 20;

interface Found {
  /** In plain decimal notation. */
  text: string;
  start: number;
  end: number;
  /** The first of the numbers that it would be if its commas made a list, as those of 100,200 may. */
  listed?: Found;
}

/** Where a match that begins at the offset ends, or -1. */
function endAt(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function nextNumber(text: string, from: number): Found | undefined {
  DIGITS.lastIndex = from;
  const match = DIGITS.exec(text);
  if (!match) return undefined;
  const isFraction = text[match.index - 1] === '.' && endAt(AFTER_POINT, text, match.index) >= 0;
  const start = isFraction ? match.index - 1 : match.index;
  const sign = endAt(AFTER_SIGN, text, start) >= 0 ? '-' : '';
  const end = endAt(isFraction ? EXPONENT : REST, text, DIGITS.lastIndex);
  const plain = { text: sign + text.slice(start, end), start, end };
  const groupsEnd = text[end] === ',' ? endAt(GROUPED, text, start) : -1;
  if (groupsEnd < 0) return plain;
  const written = text.slice(start, endAt(REST, text, groupsEnd));
  return {
    text: sign + written.replaceAll(',', ''),
    start,
    end: start + written.length,
    listed: written.includes(',0') ? undefined : plain,
  };
}

function* numbersOf(text: string, asLists: boolean): Generator<string> {
  for (let found = nextNumber(text, 0); found; found = nextNumber(text, found.end)) {
    if (asLists && found.listed) found = found.listed;
    yield found.text;
  }
}

function faultOf(text: string, answer: Iterable<string>, comparison: Comparison): string | undefined {
  const place = ({ start }: Found): string => `on line ${lineAt(text, start)}: ${citedAround(text, start)}`;
  let [count, last]: [number, Found?] = [0];
  for (const expected of answer) {
    const found = nextNumber(text, last?.end ?? 0);
    if (!found) {
      if (text === '') return `nothing was printed; expected ${shortened(expected)}`;
      return last
        ? `${shortened(expected)} was not found after ${shortened(last.text)}: the output has only ${counted(count, 'number')}`
        : `${shortened(expected)} was not found: the output has no numbers`;
    }
    count++;
    const tolerance = toleranceFor(expected, comparison);
    if (isSameNumber(found.text, expected, tolerance)) last = found;
    else if (found.listed && isSameNumber(found.listed.text, expected, tolerance)) last = found.listed;
    else {
      const error = tolerance ? describeError(found.text, expected, tolerance) : '';
      return `number ${count}: expected ${shortened(expected)}, got ${shortened(found.text)}${error} ${place(found)}`;
    }
  }
  const extra = nextNumber(text, last?.end ?? 0);
  return extra && `expected ${counted(count, 'number')}, but there is also ${shortened(extra.text)} ${place(extra)}`;
}

function nearMissOf(text: string, answer: string, comparison: Comparison): NearMiss | undefined {
  if (text.length + answer.length > MAX_HINTED_LENGTH) return undefined;
  const wanted = [...numbersOf(answer, false)];
  let count = 0;
  for (const number of numbersOf(text, false))
    if (count < wanted.length && isSameNumber(number, wanted[count], toleranceFor(wanted[count], comparison))) count++;
  return count > 0 && count === wanted.length ? { kind: 'other-numbers' } : undefined;
}

export function checkNumbers({ output, answer }: Exchange, comparison: Comparison): CheckResult {
  const [text, wanted] = [visibleText(output, true), visibleText(answer, true)];
  const message = faultOf(text, numbersOf(wanted, false), comparison);
  if (!message || (/\d,\d{3}/.test(wanted) && !faultOf(text, numbersOf(wanted, true), comparison))) return ACCEPTED;
  return { ok: false, message, nearMiss: nearMissOf(text, wanted, comparison) };
}
