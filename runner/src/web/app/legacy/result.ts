/** One submission's result, as every page shows it. It runs in Node and in the browser. */

import type { CaseResult, GroupResult, Outcome, Result } from '../../../model/report.ts';
import { usedTimeMs } from '../../../model/report.ts';
import { decidingCase, groupVerdict } from '../../../model/scoring.ts';
import type { SourceFile } from '../../../model/submission.ts';
import { formatMemory, formatTime } from '../../../model/units.ts';
import { VERDICT_NAMES, type Verdict } from '../../../model/verdict.ts';
import { describeRepeats, expectedLabel, givenDetails } from '../../../reporters/details.ts';
import { scoreText } from '../../../reporters/text.ts';
import { type Child, html, type Markup } from './markup.ts';

const DIFF_LINES = 60;

export function badge(verdict: Verdict): Markup {
  return html`<abbr class="verdict ${verdict}" title="${VERDICT_NAMES[verdict]}">${verdict}</abbr>`;
}

function gauge(used: number | null, limit: number, format: (value: number) => string): Child {
  return (
    used !== null &&
    html`<meter max="${limit}" low="${limit * 0.5}" high="${limit * 0.9}" optimum="0" value="${used}" aria-label="${`of ${format(limit)}`}"></meter> ${format(used)}`
  );
}

export function block(label: string, text: string | undefined): Child {
  // A browser drops the first newline in a <pre>.
  return text && html`<figure><figcaption>${label}</figcaption><pre tabindex="0">${'\n'}${text}</pre></figure>`;
}

function diff({ expected = '', actual = '', difference, verdict, file, channel }: Outcome): Markup {
  const [left, right] = [expected, actual].map((text) => text.replace(/\n$/, '').split('\n'));
  const count = Math.min(DIFF_LINES, Math.max(left.length, right.length));
  const line = (number: number, wanted = '', got = ''): Markup => {
    const isFirst = difference ? number === difference.line : verdict === 'WA' && channel !== 'exit' && wanted !== got;
    const differs = difference && number > difference.line && wanted.trimEnd() !== got.trimEnd();
    return html`<tr class="${isFirst ? 'first' : differs ? 'differs' : ''}"><th scope="row">${number}</th><td>${wanted}</td><td>${got}</td></tr>`;
  };
  // An excerpt may be cut before the difference, or in its line.
  const isOut =
    difference &&
    (difference.line > count ||
      [left, right].some((lines) => lines[Math.min(difference.line, lines.length - 1)].startsWith('… (')));
  const shown = isOut ? Math.min(3, count, difference.line - 1) : count;
  return html`<table class="diff"><thead><tr><td></td><th scope="col">Expected ${file}</th><th scope="col">${file ? 'Written' : 'Output'}</th></tr></thead><tbody>${[
    Array.from({ length: shown }, (_, at) => line(at + 1, left[at], right[at])),
    isOut && line(difference.line, difference.expected, difference.actual),
  ]}</tbody></table>`;
}

export function evidence(item: Outcome): Child {
  const note = describeRepeats(item);
  return [
    item.message && html`<p class="message">${item.message}</p>`,
    item.hint && html`<p class="hint">Hint: ${item.hint}</p>`,
    note && html`<p class="quiet">This case was ${note}.</p>`,
    givenDetails(item).map(([label, text]) => block(label[0].toUpperCase() + label.slice(1), text || '(empty)')),
    block('Input', item.input),
    item.verdict === 'WA' && !item.comparison && item.actual !== undefined && item.expected !== undefined
      ? diff(item)
      : [block(`Expected${expectedLabel(item)}`, item.expected), block(item.file ? 'Written' : 'Output', item.actual)],
    block('Printed by the function', item.stdout),
    block('Standard error', item.stderr),
  ];
}

function caseView(item: CaseResult, { limits }: GroupResult, isOpen: boolean): Markup {
  const usage =
    item.verdict !== 'SKIP' &&
    html`<span>${gauge(usedTimeMs(item), limits.timeMs, formatTime)}</span><span>${gauge(item.memoryKb, limits.memoryKb, formatMemory)}</span>`;
  const row = html`${badge(item.verdict)}<span class="name">${item.name}</span>${usage}`;
  if (!(item.message || item.stdout || item.repeats || item.input || item.actual || item.code))
    return html`<div class="case">${row}</div>`;
  return html`<details${isOpen && html` open`}><summary class="case">${row}</summary><div class="evidence">${evidence(item)}</div></details>`;
}

function groupView(result: Result, group: GroupResult): Markup {
  const deciding = decidingCase(result.cases);
  const facts = [
    group.maxScore > 0 && `${scoreText(group)} points`,
    !group.public && 'hidden',
    formatTime(group.limits.timeMs),
    formatMemory(group.limits.memoryKb),
  ];
  const cases = result.cases
    .filter((item) => item.group === group.name)
    .map((item) => caseView(item, group, item === deciding || result.cases.length === 1));
  return html`<section class="group"><h3>${badge(groupVerdict(result, group.name))} ${group.name} <small>${facts.filter(Boolean).join(' · ')}</small></h3>${cases}</section>`;
}

export function sourceView({ name, text }: SourceFile, colour?: (text: string) => Markup): Markup {
  const code = text.replace(/\n$/, '');
  const numbers = code
    .split('\n')
    .map((_, at) => at + 1)
    .join('\n');
  return html`<figure><figcaption>${name}</figcaption><div class="source" tabindex="0"><pre aria-hidden="true">${numbers}</pre><pre><code>${colour ? colour(code) : code}</code></pre></div></figure>`;
}

export function casesView(result: Result): Child {
  const ranNothing = result.verdict !== 'AC' && !decidingCase(result.cases);
  return ranNothing
    ? block(VERDICT_NAMES[result.verdict], result.message)
    : result.groups.map((group) => groupView(result, group));
}
