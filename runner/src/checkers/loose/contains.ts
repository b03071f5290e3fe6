/** Each line of the answer appears in the output, in order, as whole words. */
import type { Comparison } from '../../model/problem.ts';
import type { NearMiss } from '../../model/report.ts';
import { ACCEPTED, type CheckResult, type Exchange } from '../checker.ts';
import { cited, citedAround, filledLines, lineAt, visibleText } from './visible-text.ts';
import { isWhole } from './words.ts';

/** Hints take further passes over the output, which a large one is not worth. */
const MAX_HINTED_LENGTH = 4 << 20;

/** Where the phrase first ends, at a place that fits; or -1. It is Knuth-Morris-Pratt, as `indexOf` can be quadratic. */
function endOf(phrase: string, text: string, from: number, fits = isWhole): number {
  const borders = new Int32Array(phrase.length + 1);
  const extended = (length: number, code: number): number => {
    let matched = length;
    while (matched > 0 && phrase.charCodeAt(matched) !== code) matched = borders[matched];
    return phrase.charCodeAt(matched) === code ? matched + 1 : 0;
  };
  for (let at = 1; at < phrase.length; at++) borders[at + 1] = extended(borders[at], phrase.charCodeAt(at));
  for (let at = from, matched = 0; at < text.length; ) {
    matched = extended(matched, text.charCodeAt(at++));
    if (matched < phrase.length) continue;
    if (fits(text, at - matched, at)) return at;
    matched = borders[matched];
  }
  return -1;
}

function nearMissOf(phrase: string, text: string, from: number): NearMiss | undefined {
  if (text.length > MAX_HINTED_LENGTH) return undefined;
  const earlier = endOf(phrase, text, 0);
  if (earlier >= 0) return { kind: 'too-early', detail: String(lineAt(text, earlier)) };
  if (endOf(phrase.toLowerCase(), text.slice(from).toLowerCase(), 0) >= 0) return { kind: 'letter-case' };
  const part = endOf(phrase, text, from, () => true);
  return part < 0 ? undefined : { kind: 'inside-word', detail: citedAround(text, part - 1) };
}

export function checkContains({ output, answer }: Exchange, { ignoreCase }: Comparison): CheckResult {
  const folded = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const text = folded(visibleText(output, true));
  let [from, previous] = [0, ''];
  for (const line of filledLines(visibleText(answer, true))) {
    const phrase = line.text.trimStart();
    const end = endOf(folded(phrase), text, from);
    if (end < 0) {
      const place = previous ? `after ${cited(previous)} (line ${lineAt(text, from)})` : 'in the output';
      const message =
        text === '' ? `nothing was printed; expected ${cited(phrase)}` : `${cited(phrase)} was not found ${place}`;
      return { ok: false, message, nearMiss: nearMissOf(folded(phrase), text, from) };
    }
    [from, previous] = [end, phrase];
  }
  return ACCEPTED;
}
