/** The teacher's own table, with the marks filled in. */

import { scaledTotal } from '../marks/marks.ts';
import type { Gradebook } from '../model/gradebook.ts';
import type { MarkedReport } from '../model/report.ts';
import { counted } from '../model/units.ts';
import { csvBytes } from './csv.ts';
import { commentOn, withComment } from './gradebook-comment.ts';
import { inertCell } from './text.ts';

function totalsOf({ marks }: MarkedReport, points?: number): Map<string, number | null> {
  return new Map(marks.authors.map((own) => [own.author, scaledTotal(own, marks, points)]));
}

export function countMarks(report: MarkedReport, { places }: Gradebook): string {
  const totals = totalsOf(report);
  const marked = places.filter(({ author }) => typeof totals.get(author) === 'number');
  return `${marked.length} of ${counted(places.length, 'student')}`;
}

/** The teacher's table with the totals in it. A cell is left alone if the total is open, or nothing was handed in. */
export function gradebookCsv(report: MarkedReport, gradebook: Gradebook): Buffer {
  const { column, givenColumns, points, places, delimiter, quoted, decimalComma, comments, written } = gradebook;
  const totals = totalsOf(report, points);
  const marksOf = new Map(report.marks.authors.map((own) => [own.author, own]));
  const rows = gradebook.rows.map((row) => row.map((cell, at) => (at < givenColumns ? cell : inertCell(cell))));
  for (const { row, author } of places) {
    const total = totals.get(author) ?? null;
    if (total === null) continue;
    const mark = String(total);
    rows[row][column] = decimalComma ? mark.replace('.', ',') : mark;
    const own = marksOf.get(author);
    if (comments && own) rows[row] = withComment(rows[row], comments, commentOn(own, report.marks));
  }
  const chosen = written?.rows.map((row) => written.columns.map((at) => rows[row][at].trim()));
  return csvBytes(chosen ?? rows, delimiter, quoted, !gradebook.omitsByteOrderMark);
}
