/** A page for one student. It has no script, so it reads the same in a learning platform's preview. */

import { redact } from '../../model/redact.ts';
import type { Report, Result } from '../../model/report.ts';
import { totalOf } from '../../model/scoring.ts';
import type { SourceFile } from '../../model/submission.ts';
import type { Row } from '../grid.ts';
import { type Child, html } from './markup.ts';
import { pageStart } from './page.ts';
import { badge, casesView, sourceView } from './result.ts';

export type SourcesOf = (result: Result) => SourceFile[];

function problemView(
  { title, maxScore }: Report['problems'][number],
  row: Row,
  at: number,
  sourcesOf: SourcesOf,
): Child {
  const cell = row.cells[at];
  const absence =
    cell === 'unmatched' ? 'Something was handed in, but it could not be judged.' : 'Nothing was handed in.';
  const change = row.marks[at].steps.map(({ text }) => text).join(', ');
  return html`<section class="card"><h2>${typeof cell === 'object' && badge(cell.verdict)} ${title} <span class="mark">${row.marks[at].mark ?? '–'} / ${maxScore}</span></h2>${[
    change && html`<p class="hint">${change}</p>`,
    typeof cell === 'object'
      ? [
          html`<p class="quiet">Started from <code>${cell.entry}</code>.</p>`,
          casesView(redact(cell)),
          sourcesOf(cell).map((file) => sourceView(file)),
        ]
      : html`<p>${absence}</p>`,
  ]}</section>`;
}

export function feedbackPage(
  { problems }: Report,
  row: Row,
  unmatched: Report['unmatched'],
  sourcesOf: SourcesOf,
): string {
  const most = totalOf(problems.map(({ maxScore }) => maxScore));
  const leftOut = unmatched.map(({ path, reason }) => html`<li><code>${path}</code>: ${reason}</li>`);
  const body = html`<main><h1>${row.name} <span class="mark">${row.total ?? '–'} / ${most}</span></h1>${[
    problems.map((problem, at) => problemView(problem, row, at, sourcesOf)),
    leftOut.length > 0 && html`<section class="card"><h2>Files that were not judged</h2><ul>${leftOut}</ul></section>`,
  ]}</main></body></html>\n`;
  return pageStart(`Feedback for ${row.name}`) + body.text;
}
