/** report.html. The grid is plain HTML; each submission's details are packed, and unpacked only when opened. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { markExplanation } from '../../marks/explain.ts';
import type { MarkColumn } from '../../model/marks.ts';
import type { Report, Result } from '../../model/report.ts';
import { describeSandbox } from '../../sandbox/status.ts';
import { INSTALL_DIR } from '../../storage/install.ts';
import { memo } from '../../storage/memo.ts';
import { changesText } from '../changes.ts';
import {
  changeLabel,
  distinctNames,
  headings,
  manualText,
  rowNote,
  STEPS_HEADING,
  settleAdvice,
  settleLines,
} from '../class-text.ts';
import { countVerdicts } from '../counts.ts';
import { gridOf, markColumns, type Row } from '../grid.ts';
import { openMarksText } from '../open-marks.ts';
import type { SourcesOf } from './feedback.ts';
import { insightsOf } from './insights.ts';
import { type Child, html, type Markup } from './markup.ts';
import type { Packed } from './packed.ts';
import { pageStart } from './page.ts';
import { badge } from './result.ts';

function cellView(row: Row, column: MarkColumn, at: number, numbers: Map<Result, number>): Markup {
  const [cell, own] = [row.cells[at], row.marks[at]];
  if (column.manual) return html`<td data-value="${own?.mark ?? -1}">${manualText(own)}</td>`;
  const { mark } = own;
  const label = own.open === 'time' ? 'open' : changeLabel(own);
  const change = label && html` <small>${label}</small>`;
  const steps = row.author !== null && `${row.name}: ${markExplanation(own, column, row, 'teacher')}`;
  if (typeof cell !== 'object')
    return html`<td data-kind="${cell}" data-value="${mark ?? -1}"><span class="${cell}">${cell}</span> ${mark}${change}</td>`;
  return html`<td data-kind="${cell.verdict}" data-value="${mark ?? -1}"><button type="button" tabindex="-1" data-result="${numbers.get(cell)}" title="${steps}">${badge(cell.verdict)} ${mark}${change}</button></td>`;
}

function* gridView(report: Report, rows: Row[], numbers: Map<Result, number>): Generator<string> {
  const columns = markColumns(report);
  const kinds = [
    ...new Set(rows.flatMap(({ cells }) => cells.map((cell) => (typeof cell === 'object' ? cell.verdict : cell)))),
  ]
    .filter(Boolean)
    .sort();
  const heads = ['Student', ...headings(report, columns, 'Total', 'title')].map(
    (name) => html`<th scope="col"><button type="button">${name}</button></th>`,
  );
  yield html`<section class="card"><div class="filters">
<input id="search" type="search" placeholder="Find a student" aria-label="Find a student">
<select id="kind" aria-label="Verdict"><option value="">Any verdict</option>${kinds.map((kind) => html`<option>${kind}</option>`)}</select>
<button id="chosen" type="button" hidden></button><output id="count" class="quiet"></output>
</div><div class="scroller"><table id="grid"><thead><tr>${heads}</tr></thead><tbody>\n`.text;
  for (const row of rows) {
    const id = row.author !== null && row.author !== row.name && html` <small>${row.author}</small>`;
    yield html`<tr><th scope="row">${row.name}${id}</th>${columns.map((column, at) => cellView(row, column, at, numbers))}<td data-value="${row.total ?? -1}">${row.total ?? (row.open && 'open')}</td></tr>\n`
      .text;
  }
  yield '</tbody></table></div></section>\n';
}

function stepsView(report: Report, rows: Row[]): Child {
  const names = distinctNames(rows);
  const items = rows
    .map((row) => rowNote(report, row))
    .flatMap((note, at) => (note ? [html`<li><b>${names[at]}</b>: ${note}</li>`] : []));
  return (
    items.length > 0 &&
    html`<details class="card"${items.length < 30 && html` open`}><summary>${STEPS_HEADING} (${items.length})</summary><ul>${items}</ul></details>`
  );
}

function settleView({ unmatched, marks }: Report): Child {
  const settle = settleLines(unmatched);
  return settle.length > 0 && html`<p>${settleAdvice(marks?.assignment)}</p><pre>${settle.join('\n')}</pre>`;
}

function leftovers(title: string, entries: Report['ignored'], isOpen: boolean, advice?: Child): Child {
  const items = entries.map(({ path, reason }) => html`<li><code>${path}</code>: ${reason}</li>`);
  return (
    items.length > 0 &&
    html`<details class="card"${isOpen && html` open`}><summary>${title} (${items.length})</summary><ul>${items}</ul>${advice}</details>`
  );
}

function packed(id: string, value: unknown): string {
  return `<script type="text/plain" id="${id}">${deflateRawSync(JSON.stringify(value), { level: 1 }).toString('base64')}</script>\n`;
}

export function* reportHtml(report: Report, sourcesOf: SourcesOf): Generator<string> {
  const { results, sandbox, unmatched, ignored } = report;
  const script = readFileSync(join(INSTALL_DIR, 'runner/dist/report.js'), 'utf8');
  const rows = gridOf(report);
  const title = report.marks?.title ?? report.marks?.assignment ?? 'Umpire report';
  yield pageStart(title, script);
  yield html`<main><h1>${title}</h1><p class="${sandbox.contained ? 'quiet' : 'hint'}">${countVerdicts(results)}. ${describeSandbox(sandbox)}</p>`
    .text;
  const [changed, ...changes] = changesText(report.changes);
  if (changed)
    yield html`<section class="card"><h2>${changed}</h2><ul>${changes.map((line) => html`<li>${line}</li>`)}</ul></section>`
      .text;
  const [open, ...advice] = openMarksText(report);
  if (open)
    yield html`<section class="card"><h2>${open}</h2><ul>${advice.map((line) => html`<li>${line}</li>`)}</ul></section>`
      .text;
  yield html`${leftovers('Unmatched files', unmatched, unmatched.length < 30 && unmatched.some(({ kind }) => kind === 'source'), settleView(report))}`
    .text;
  yield* gridView(report, rows, new Map(results.map((result, at) => [result, at])));
  yield html`${stepsView(report, rows)}${markColumns(report).map((column, at) => !column.manual && insightsOf(column, at, rows))}${leftovers('Ignored files', ignored, false)}</main><dialog aria-labelledby="opened"></dialog>\n`
    .text;

  // Every failure on a case has the same input and answer, so those are packed once.
  const texts = new Map<string, number>();
  const numbered = (text?: string): number | undefined =>
    text === undefined ? undefined : memo(texts, text, () => texts.size);
  for (const [at, result] of results.entries()) {
    const cases = result.cases.map((item) => ({
      ...item,
      input: numbered(item.input),
      expected: numbered(item.expected),
    }));
    yield packed(`result-${at}`, { result: { ...result, cases }, files: sourcesOf(result) } satisfies Packed);
  }
  yield `${packed('texts', [...texts.keys()])}<script>${script}</script></body></html>\n`;
}
