/** Marks as tables for spreadsheets and learning platforms. */

import { stringify } from 'csv-stringify/sync';
import type { Report } from '../model/report.ts';
import { absenceText, hasOwnWorth, rowNote } from './class-text.ts';
import { gridOf, markColumns, type Row } from './grid.ts';
import { inertCell, visible } from './text.ts';

/** Excel reads Hangul only after a byte-order mark, and splits at tabs only in UTF-16. */
export function csvBytes(rows: string[][], delimiter = ',', quoted = false): Buffer {
  const text = stringify(rows, {
    delimiter,
    quoted,
    quoted_empty: quoted || undefined,
    quoted_match: /[\n\r]/,
    record_delimiter: 'windows',
  });
  return Buffer.from(`\uFEFF${text}`, delimiter === '\t' ? 'utf16le' : 'utf8');
}

function authorRows(report: Report): Row[] {
  return gridOf(report).filter(({ author }) => author !== null);
}

/** One row for each author. A cell without a mark says why: `missing`, `unmatched`, `JE` or `open`. */
export function gradesCsv(report: Report): Buffer {
  const columns = markColumns(report);
  const worth = hasOwnWorth(report) ? [String(report.marks?.worth)] : [];
  const rows = authorRows(report).map((row) => [
    row.author as string,
    row.name,
    ...row.marks.map((mark, at) => String(mark.mark ?? absenceText(mark, row.cells[at]))),
    String(row.total ?? ''),
    rowNote(report, row),
    ...worth,
  ]);
  const head = ['author', 'name', ...columns.map(({ id }) => id), 'total', 'notes', ...worth.map(() => 'out of')];
  return csvBytes([head, ...rows].map((row) => row.map(visible).map(inertCell)));
}
