/** A page for one student. It has no script, so it reads the same in a learning platform's preview. */

import { explanationOf, isRuled, markExplanation } from '../../marks/explain.ts';
import type { ClassMarks, MarkColumn } from '../../model/marks.ts';
import { redact } from '../../model/redact.ts';
import type { Report, Result } from '../../model/report.ts';
import type { SourceFile } from '../../model/submission.ts';
import type { Row } from '../grid.ts';
import { type Child, html } from './markup.ts';
import { pageStart } from './page.ts';
import { badge, casesView, sourceView } from './result.ts';

export type SourcesOf = (result: Result) => SourceFile[];

function columnView(column: MarkColumn, row: Row, at: number, sourcesOf: SourcesOf): Child {
  const cell = row.cells[at];
  const absence =
    cell === 'unmatched' ? 'Something was handed in, but it could not be judged.' : 'Nothing was handed in.';
  const { title, worth, manual } = column;
  const steps = markExplanation(row.marks[at], column, row, 'student');
  return html`<section class="card"><h2>${typeof cell === 'object' && badge(cell.verdict)} ${title} <span class="mark">${row.marks[at].mark ?? '–'} / ${worth}</span></h2>${[
    (cell !== 'missing' || row.marks[at].steps.length > 0) && html`<p class="hint">${steps}</p>`,
    typeof cell === 'object'
      ? [
          html`<p class="quiet">Started from <code>${cell.entry}</code>.</p>`,
          casesView(redact(cell)),
          sourcesOf(cell).map((file) => sourceView(file)),
        ]
      : !manual && html`<p>${absence}</p>`,
  ]}</section>`;
}

export function feedbackPage(
  { columns, worth }: ClassMarks,
  row: Row,
  unmatched: Report['unmatched'],
  sourcesOf: SourcesOf,
): string {
  const leftOut = unmatched.map(({ path, reason }) => html`<li><code>${path}</code>: ${reason}</li>`);
  const body = html`<main><h1>${row.name} <span class="mark">${row.total ?? '–'} / ${worth}</span></h1>${[
    (row.open || isRuled(row)) && columns.length > 1 && html`<p>${explanationOf(row, columns)}</p>`,
    columns.map((column, at) => columnView(column, row, at, sourcesOf)),
    leftOut.length > 0 && html`<section class="card"><h2>Files that were not judged</h2><ul>${leftOut}</ul></section>`,
  ]}</main></body></html>\n`;
  return pageStart(`Feedback for ${row.name}`) + body.text;
}
