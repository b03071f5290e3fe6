/** Marks as tables for spreadsheets and learning platforms. */

import { stringify } from 'csv-stringify/sync';
import type { Mark } from '../model/marks.ts';
import type { Report } from '../model/report.ts';
import { absenceText } from './class-text.ts';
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

/** One row for each author. A cell without a mark says why: `missing`, `unmatched` or `JE`. */
export function gradesCsv(report: Report): Buffer {
  const columns = markColumns(report);
  const notesOf = ({ steps }: Mark, at: number): string[] => {
    const texts = steps.flatMap(({ kind, text }) => (kind === 'tests' ? [] : text || []));
    return texts.length > 0 ? [`${columns[at].id}: ${texts.join('; ')}`] : [];
  };
  const rows = authorRows(report).map(({ author, name, cells, marks, total }) => [
    author as string,
    name,
    ...marks.map((mark, at) => String(mark.mark ?? absenceText(mark, cells[at]))),
    String(total ?? ''),
    marks.flatMap(notesOf).join(' / '),
  ]);
  const head = ['author', 'name', ...columns.map(({ id }) => id), 'total', 'notes'];
  return csvBytes([head, ...rows].map((row) => row.map(visible).map(inertCell)));
}
