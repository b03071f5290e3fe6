/** The grid of report.html. It is plain HTML, which `browser/grid.ts` sorts and filters. */
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { markExplanation } from '../../marks/explain.ts';
import type { MarkColumn } from '../../model/marks.ts';
import type { Report, Result } from '../../model/report.ts';
import { changeLabel, headings, manualText } from '../../reporters/class-text.ts';
import { markColumns, type Row } from '../../reporters/grid.ts';
import { Badge } from '../components/badge.tsx';

interface RowProps {
  row: Row;
  /** Each result's position in the report. */
  numbers: Map<Result, number>;
}

function Cell({ row, column, at, numbers }: RowProps & { column: MarkColumn; at: number }): VNode {
  const [cell, own] = [row.cells[at], row.marks[at]];
  if (column.manual) return <td data-value={own?.mark ?? -1}>{manualText(own)}</td>;
  const { mark } = own;
  const label = own.open === 'time' ? 'open' : changeLabel(own);
  const change = label && (
    <>
      {' '}
      <small>{label}</small>
    </>
  );
  if (typeof cell !== 'object')
    return (
      <td data-kind={cell} data-value={mark ?? -1}>
        <span class={cell}>{cell}</span> {mark}
        {change}
      </td>
    );
  const steps = row.author === null ? undefined : `${row.name}: ${markExplanation(own, column, row, 'teacher')}`;
  return (
    <td data-kind={cell.verdict} data-value={mark ?? -1}>
      <button type="button" tabIndex={-1} data-result={numbers.get(cell)} title={steps}>
        <Badge verdict={cell.verdict} /> {mark}
        {change}
      </button>
    </td>
  );
}

function GridRow({ row, number, columns, numbers }: RowProps & { number: number; columns: MarkColumn[] }): VNode {
  return (
    <tr data-row={number}>
      <th scope="row">
        {row.name}
        {row.author !== null && row.author !== row.name && (
          <>
            {' '}
            <small>{row.author}</small>
          </>
        )}
      </th>
      {columns.map((column, at) => (
        <Cell row={row} column={column} at={at} numbers={numbers} />
      ))}
      <td data-value={row.total ?? -1}>{row.total ?? (row.open && 'open')}</td>
    </tr>
  );
}

function Filters({ rows }: { rows: Row[] }): VNode {
  const kinds = new Set(
    rows.flatMap(({ cells }) => cells.map((cell) => (typeof cell === 'object' ? cell.verdict : cell))),
  );
  return (
    <div class="filters">
      <input id="search" type="search" autocomplete="off" placeholder="Find a student" aria-label="Find a student" />
      <select id="kind" autocomplete="off" aria-label="Verdict">
        <option value="">Any verdict</option>
        {[...kinds]
          .filter(Boolean)
          .sort()
          .map((kind) => (
            <option>{kind}</option>
          ))}
      </select>
      <button id="chosen" type="button" hidden />
      <output id="count" class="quiet" />
    </div>
  );
}

export function* gridHtml(report: Report, rows: Row[]): Generator<string> {
  const columns = markColumns(report);
  const numbers = new Map(report.results.map((result, at) => [result, at]));
  const heads = ['Student', ...headings(report, columns, 'Total', 'title')].map((name) => (
    <th scope="col">
      <button type="button">{name}</button>
    </th>
  ));
  yield `<section class="card">${renderToString(<Filters rows={rows} />)}<div class="scroller"><table id="grid">`;
  yield `<thead>${renderToString(<tr>{heads}</tr>)}</thead><tbody>\n`;
  for (const [number, row] of rows.entries())
    yield `${renderToString(<GridRow row={row} number={number} columns={columns} numbers={numbers} />)}\n`;
  yield '</tbody></table></div></section>\n';
}
