/** Marks as tables for spreadsheets and learning platforms. */

import { stringify } from 'csv-stringify/sync';
import type { Report } from '../model/report.ts';
import { absenceText, hasOwnWorth, rowNote } from './class-text.ts';
import { gridOf, markColumns, type Row } from './grid.ts';
import { inertCell, visible } from './text.ts';

const BYTE_ORDER_MARK = '\uFEFF';

function csvText(rows: string[][], delimiter = ',', quoted = false): string {
  return stringify(rows, {
    delimiter,
    quoted,
    quoted_empty: quoted || undefined,
    quoted_match: /[\n\r]/,
    record_delimiter: 'windows',
  });
}

/** Excel reads Hangul only after a byte-order mark, and splits at tabs only in UTF-16. */
export function csvBytes(rows: string[][], delimiter = ',', quoted = false, isMarked = true): Buffer {
  const text = (isMarked ? BYTE_ORDER_MARK : '') + csvText(rows, delimiter, quoted);
  return Buffer.from(text, delimiter === '\t' ? 'utf16le' : 'utf8');
}

function authorRows(report: Report): Row[] {
  return gridOf(report).filter(({ author }) => author !== null);
}

function shortNote({ problems, adjustments }: Report, { author }: Row): string {
  const own = adjustments.filter((item) => item.author === author);
  return problems
    .flatMap(({ id }) => own.flatMap(({ problem, comment }) => (problem === id ? `${id}: ${comment}` : [])))
    .join(' / ');
}

/** One row for each author. A cell without a mark says why: `missing`, `unmatched`, `JE` or `open`. */
export function* gradesLines(report: Report, hasShortNotes = false): Generator<string> {
  const noteOf = hasShortNotes ? shortNote : rowNote;
  const line = (cells: string[]): string => csvText([cells.map(visible).map(inertCell)]);
  const columns = markColumns(report);
  const worth = hasOwnWorth(report) ? [String(report.marks?.worth)] : [];
  yield BYTE_ORDER_MARK +
    line(['author', 'name', ...columns.map(({ id }) => id), 'total', 'notes', ...worth.map(() => 'out of')]);
  for (const row of authorRows(report))
    yield line([
      row.author as string,
      row.name,
      ...row.marks.map((mark, at) => String(mark.mark ?? absenceText(mark, row.cells[at]))),
      String(row.total ?? ''),
      noteOf(report, row),
      ...worth,
    ]);
}

export function gradesCsv(report: Report): Buffer {
  return Buffer.from([...gradesLines(report)].join(''));
}

/** Its notes name only penalties and overrides, such as "sum: late, 10% off". */
export function shortGradesCsv(report: Report): Buffer {
  return Buffer.from([...gradesLines(report, true)].join(''));
}
