/** Marks as tables for spreadsheets and learning platforms. */

import { stringify } from 'csv-stringify/sync';
import type { Gradebook } from '../model/gradebook.ts';
import type { Report } from '../model/report.ts';
import { roundScore, totalOf } from '../model/scoring.ts';
import { counted } from '../model/units.ts';
import { exactTotal, gridOf, type Row } from './grid.ts';
import { inertCell, visible } from './text.ts';

/** Excel reads Hangul only after a byte-order mark, and splits at tabs only in UTF-16. */
function csvBytes(rows: string[][], delimiter = ',', quoted = false): Buffer {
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
  const rows = authorRows(report).map(({ author, name, cells, marks, adjustments, total }) => [
    author as string,
    name,
    ...cells.map((cell, at) => String(marks[at] ?? (typeof cell === 'object' ? cell.verdict : (cell ?? '')))),
    String(total ?? ''),
    adjustments.flatMap((item) => (item ? [`${item.problem}: ${item.comment}`] : [])).join(' / '),
  ]);
  const head = ['author', 'name', ...report.problems.map(({ id }) => id), 'total', 'notes'];
  return csvBytes([head, ...rows].map((row) => row.map(visible).map(inertCell)));
}

function totalsOf(report: Report): Map<string | null, number | null> {
  return new Map(authorRows(report).map((row) => [row.author, exactTotal(row)]));
}

export function countMarks(report: Report, { places }: Gradebook): string {
  const totals = totalsOf(report);
  const marked = places.filter(({ author }) => typeof totals.get(author) === 'number');
  return `${marked.length} of ${counted(places.length, 'student')}`;
}

/** The teacher's table with the totals in it. A cell is left alone if the total is open, or nothing was handed in. */
export function gradebookCsv(report: Report, gradebook: Gradebook): Buffer {
  const { column, givenColumns, points, places, delimiter, quoted, decimalComma } = gradebook;
  const full = totalOf(report.problems.map(({ maxScore }) => maxScore));
  const totals = totalsOf(report);
  const rows = gradebook.rows.map((row) => row.map((cell, at) => (at < givenColumns ? cell : inertCell(cell))));
  for (const { row, author } of places) {
    const total = totals.get(author) ?? null;
    if (total === null) continue;
    const mark = String(roundScore(points === undefined ? total : (total * points) / full));
    rows[row][column] = decimalComma ? mark.replace('.', ',') : mark;
  }
  return csvBytes(rows, delimiter, quoted);
}
