/** report.html. Each submission's details are packed, and unpacked only when opened. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Report, Result } from '../../model/report.ts';
import { VERDICT_NAMES } from '../../model/verdict.ts';
import { changesText } from '../../reporters/changes.ts';
import { distinctNames, rowNote, STEPS_HEADING, settleAdvice, settleLines } from '../../reporters/class-text.ts';
import { autoTimeText, countVerdicts } from '../../reporters/counts.ts';
import { gridOf, markColumns, type Row } from '../../reporters/grid.ts';
import { type OpenAdvice, openMarksText } from '../../reporters/open-marks.ts';
import { describeSandbox } from '../../sandbox/status.ts';
import { INSTALL_DIR } from '../../storage/install.ts';
import { memo } from '../../storage/memo.ts';
import { Challenges } from './challenges.tsx';
import type { SourcesOf } from './feedback.tsx';
import { gridHtml } from './grid.tsx';
import { Insights } from './insights.tsx';
import { Leftovers } from './leftovers.tsx';
import type { Packed, PackedMarks } from './packed.ts';
import { PAGE_END, packed, pageStart } from './page.tsx';

/** A longer list starts folded. */
const MAX_UNFOLDED = 29;
const FAILURE_LINES = 3;

function Folded({
  title,
  count,
  isUrgent = false,
  children,
}: {
  title: string;
  count: number;
  isUrgent?: boolean;
  children: ComponentChildren;
}): VNode | null {
  return count > 0 ? (
    <details class="card" open={isUrgent && count <= MAX_UNFOLDED}>
      <summary>
        {title} ({count})
      </summary>
      {children}
    </details>
  ) : null;
}

function Notice({ lines: [heading, ...lines] }: { lines: string[] }): VNode | null {
  return heading ? (
    <section class="card">
      <h2>{heading}</h2>
      <ul>
        {lines.map((line) => (
          <li>{line}</li>
        ))}
      </ul>
    </section>
  ) : null;
}

function AboveGrid({ report, title, advice }: { report: Report; title: string; advice?: OpenAdvice }): VNode {
  const { results, sandbox, unmatched, marks } = report;
  const settle = settleLines(unmatched);
  return (
    <>
      <h1>{title}</h1>
      <p class={sandbox.contained ? 'quiet' : 'hint'}>
        {countVerdicts(results)}. {autoTimeText(results)} {describeSandbox(sandbox)}
      </p>
      <Notice lines={changesText(report.changes)} />
      <Notice lines={openMarksText(report, advice)} />
      <Folded
        title="Unmatched files"
        count={unmatched.length}
        isUrgent={unmatched.some(({ kind }) => kind === 'source')}
      >
        <Leftovers entries={unmatched} />
        {settle.length > 0 && (
          <>
            <p>{settleAdvice(marks?.assignment)}</p>
            <pre>{settle.join('\n')}</pre>
          </>
        )}
      </Folded>
    </>
  );
}

/** `folded` holds one empty list, which this fills. */
function* listHtml<Item>(folded: VNode, items: Item[], itemOf: (item: Item) => VNode): Generator<string> {
  if (items.length === 0) return;
  const [start, end] = renderToString(folded).split('</ul>');
  yield start;
  for (const item of items) yield renderToString(itemOf(item));
  yield `</ul>${end}`;
}

/** In small pieces, between which the server can answer requests. */
function* belowGridHtml(report: Report, rows: Row[]): Generator<string> {
  const names = distinctNames(rows);
  yield renderToString(<Challenges report={report} />);
  const notes = rows.map((row, at) => ({ name: names[at], note: rowNote(report, row) })).filter(({ note }) => note);
  yield* listHtml(
    <Folded title={STEPS_HEADING} count={notes.length} isUrgent>
      <ul />
    </Folded>,
    notes,
    ({ name, note }) => (
      <li>
        <b>{name}</b>: {note}
      </li>
    ),
  );
  for (const [at, column] of markColumns(report).entries())
    if (!column.manual) yield renderToString(<Insights column={column} at={at} rows={rows} />);
  const failures = rows.flatMap(({ cells }, at) =>
    cells.flatMap((cell) => (typeof cell === 'object' && cell.verdict !== 'AC' ? { name: names[at], cell } : [])),
  );
  yield* listHtml(
    <Folded title="Each solution’s first failure" count={failures.length}>
      <ul class="message" />
    </Folded>,
    failures,
    ({ name, cell }) => (
      <li>
        <b>{name}</b>, {cell.problem}: {cell.verdict},{' '}
        {cell.message.split('\n', FAILURE_LINES).join('\n') || VERDICT_NAMES[cell.verdict]}
      </li>
    ),
  );
  yield renderToString(
    <Folded title="Ignored files" count={report.ignored.length}>
      <Leftovers entries={report.ignored} />
    </Folded>,
  );
}

/** `wholeOf` reads a result that is stored elsewhere. */
export function* reportHtml(
  report: Report,
  sourcesOf: SourcesOf,
  wholeOf = (result: Result): Result => result,
  advice?: OpenAdvice,
): Generator<string> {
  const script = readFileSync(join(INSTALL_DIR, 'runner/dist/report.js'), 'utf8');
  const rows = gridOf(report);
  const title = report.marks?.title ?? report.marks?.assignment ?? 'Umpire report';
  yield `${pageStart(title, script)}<main>${renderToString(<AboveGrid report={report} title={title} advice={advice} />)}`;
  yield* gridHtml(report, rows);
  yield* belowGridHtml(report, rows);
  yield `</main><dialog class="result" aria-labelledby="opened"></dialog>\n`;

  // Every failure on a case has the same input and answer, so those are packed once.
  const texts = new Map<string, number>();
  const numbered = (text?: string): number | undefined =>
    text === undefined ? undefined : memo(texts, text, () => texts.size);
  for (const [at, outline] of report.results.entries()) {
    const result = wholeOf(outline);
    const cases = result.cases.map((item) => ({
      ...item,
      input: numbered(item.input),
      expected: numbered(item.expected),
    }));
    yield packed(`result-${at}`, { result: { ...result, cases }, files: sourcesOf(result) } satisfies Packed);
  }
  yield packed('marks', {
    columns: markColumns(report),
    rows: rows.map(({ cells, ...row }) => row),
  } satisfies PackedMarks);
  yield `${packed('texts', [...texts.keys()])}<script>${script}</script>${PAGE_END}`;
}
