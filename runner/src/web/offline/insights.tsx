/** What a class's results say about one problem. */

import type { VNode } from 'preact';
import { groupBy } from '../../model/lists.ts';
import type { MarkColumn } from '../../model/marks.ts';
import { type CaseResult, caseId, type Result } from '../../model/report.ts';
import { counted } from '../../model/units.ts';
import { isFailure } from '../../model/verdict.ts';
import type { Row } from '../../reporters/grid.ts';
import { memo } from '../../storage/memo.ts';

const BINS = 10;
const LISTED = 6;
const [BAR_WIDTH, CHART_HEIGHT] = [30, 90];

function Histogram({ marks, worth }: { marks: number[]; worth: number }): VNode {
  // Full marks get a bin of their own, apart from nearly full ones.
  const bins = new Array<number>(BINS + 1).fill(0);
  for (const mark of marks) bins[Math.max(0, Math.min(BINS, Math.floor((BINS * mark) / (worth || 1))))]++;
  const tallest = Math.max(1, ...bins);
  const bars = bins.map((count, at) => {
    const [x, height] = [at * BAR_WIDTH, (CHART_HEIGHT * count) / tallest];
    const top = 14 + CHART_HEIGHT - height;
    return (
      <>
        <rect x={x + 2} y={top} width={BAR_WIDTH - 4} height={height || 0.5} rx="2" />
        <text x={x + BAR_WIDTH / 2} y={top - 3}>
          {count || ''}
        </text>
        <text class="axis" x={x + BAR_WIDTH / 2} y={CHART_HEIGHT + 28}>
          {at * 10}%
        </text>
      </>
    );
  });
  const label = bins.flatMap((count, at) => (count ? [`${count} from ${at * 10}%`] : [])).join(', ');
  return (
    <svg viewBox={`0 0 ${BAR_WIDTH * bins.length} ${CHART_HEIGHT + 32}`} role="img" aria-label={label}>
      {bars}
    </svg>
  );
}

/** The largest sets of rows, each a button that narrows the grid to them. */
function Ranking({ problem, sets, total }: { problem: string; sets: Map<string, number[]>; total: number }): VNode {
  const largest = [...sets].sort(([, a], [, b]) => b.length - a.length);
  const item = ([key, rows]: [string, number[]]): VNode => (
    <li>
      <button type="button" data-rows={rows.join(' ')} data-problem={problem}>
        <span>{key}</span>
        <progress max={total} value={rows.length} />
        <b>{rows.length}</b>
      </button>
    </li>
  );
  if (largest.length === 0) return <p class="quiet">None.</p>;
  const rest = largest.slice(LISTED, 200);
  return (
    <>
      <ol class="ranking">{largest.slice(0, LISTED).map(item)}</ol>
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more</summary>
          <ol class="ranking">{rest.map(item)}</ol>
        </details>
      )}
    </>
  );
}

/** Every failing case by verdict and group, such as "WA on small: 2, 5; TLE on all of large". */
function mistakeOf({ cases }: Result, failed: CaseResult[]): string {
  const sets = groupBy(failed, ({ verdict, group }) => `${verdict} ${group}`);
  const parts = [...sets.values()].map((items) => {
    const [{ verdict, group }] = items;
    const isAll = items.length === cases.filter((item) => item.group === group).length;
    return `${verdict} on ${isAll ? `all of ${group}` : `${group}: ${items.map(({ name }) => name).join(', ')}`}`;
  });
  return parts.join('; ') || 'CE: does not compile';
}

export function Insights({ column, at, rows }: { column: MarkColumn; at: number; rows: Row[] }): VNode | null {
  const judged = rows.flatMap(({ cells, reference }, row) =>
    typeof cells[at] === 'object' && !reference ? [{ row, result: cells[at] as Result }] : [],
  );
  const marks = rows
    .flatMap(({ marks: own, reference, passedOver }) => (reference || passedOver ? [] : (own[at].mark ?? [])))
    .sort((a, b) => a - b);
  if (judged.length < 2) return null;
  const [byCase, byPattern] = [new Map<string, number[]>(), new Map<string, number[]>()];
  for (const { row, result } of judged) {
    const failed = result.cases.filter(({ verdict }) => isFailure(verdict) && verdict !== 'JE');
    for (const item of failed) memo(byCase, caseId(item), () => []).push(row);
    if (failed.length > 0 || result.verdict === 'CE') memo(byPattern, mistakeOf(result, failed), () => []).push(row);
  }
  const accepted = judged.filter(({ result }) => result.verdict === 'AC').length;
  const median =
    marks.length > 0 ? Number(((marks[marks.length >> 1] + marks[(marks.length - 1) >> 1]) / 2).toFixed(2)) : '–';
  return (
    <section class="card">
      <h2>
        {column.title}{' '}
        <small>
          {accepted} of {counted(judged.length, 'solution')} accepted · median {median}
        </small>
      </h2>
      <div class="insights">
        <div>
          <h3>Scores</h3>
          <Histogram marks={marks} worth={column.worth} />
        </div>
        <div>
          <h3>Cases that fail most</h3>
          <Ranking sets={byCase} total={judged.length} problem={column.id} />
        </div>
        <div>
          <h3>Students who fail in the same way</h3>
          <Ranking sets={byPattern} total={judged.length} problem={column.id} />
        </div>
      </div>
    </section>
  );
}
