/** Decides where in a roster the marks go. */
import { InputError } from '../../model/errors.ts';
import type { CommentColumn, Gradebook } from '../../model/gradebook.ts';
import type { Author } from '../../model/report.ts';
import type { GradebookFormat, Sheet } from '../platforms/platform.ts';
import type { Roster } from './roster.ts';
import { folded } from './titles.ts';

type AssignmentColumn = Sheet['assignments'][number];

const EXCUSED = /^(ex|excused|exempt(ed)?|n\/a|면제)$/i;
const COMMENTS = /^(comments?|feedback|feedback comments?|피드백|코멘트)$/i;

function chooseAssignment(
  { table, sheet, platform }: Roster,
  wanted: string | undefined,
  option: string,
): AssignmentColumn | undefined {
  const { assignments, header } = sheet;
  const titleOf = ({ column }: AssignmentColumn): string => table.rows[header][column].trim();
  const tests: ((assignment: AssignmentColumn) => boolean)[] =
    wanted === undefined
      ? [() => platform !== undefined]
      : [
          (assignment) => [titleOf(assignment), assignment.title].includes(wanted),
          (assignment) => [titleOf(assignment), assignment.title].map(folded).includes(folded(wanted)),
        ];
  const found = tests.map((test) => assignments.filter(test)).find(({ length }) => length > 0) ?? [];
  if (found.length === 1 || (!platform && found.length === 0)) return found[0];
  if (assignments.length === 0) throw new InputError(`${table.shown}: it has no assignment that takes points`);
  const fault = found.length > 0 ? 'it has several assignments' : `it has no assignment "${wanted}"`;
  const choices = (found.length > 0 ? found : assignments).map((assignment) => `\n${titleOf(assignment)}`);
  throw new InputError(`${table.shown}: ${fault}; name one of these with ${option}:${choices.join('')}`);
}

function pointsOf({ title, points }: AssignmentColumn, shown: string): number | undefined {
  if (points === undefined) return undefined;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(points))
    throw new InputError(
      `${shown}: "${title}" is worth ${points} points, which reads two ways; write it without the mark`,
    );
  // The last point or comma is the decimal separator, and any before it group thousands.
  const value = Number(points.replace(/\s|[.,](?=.*[.,])/g, '').replace(',', '.'));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InputError(`${shown}: "${title}" needs a number of points above 0 to scale the marks to, not "${points}"`);
}

function plainCommentColumn(titles: string[], marks: number): CommentColumn | undefined {
  const all = [...titles.keys()].filter((at) => at !== marks && COMMENTS.test(titles[at]));
  // Of several, only one that directly follows the marks is surely about them.
  const column = all.length === 1 ? all[0] : all.find((at) => at === marks + 1);
  return column === undefined ? undefined : { column, isHtml: false };
}

/**
 * `wanted` is a column's title, or its position among the assignments, and `option` is how the user gives it. A plain
 * list gets a new column, unless it has the wanted one.
 */
export function gradebookOf(roster: Roster, wanted?: string | number, option = '--column'): Gradebook {
  const { table, sheet, platform } = roster;
  const format = platform?.gradebook;
  const assignment = typeof wanted === 'number' ? sheet.assignments[wanted] : chooseAssignment(roster, wanted, option);
  if (assignment?.refusal) throw new InputError(`${table.shown}: "${assignment.title}" ${assignment.refusal}`);
  const titles = table.rows[sheet.header].map((title) => title.normalize().trim());
  const column = assignment?.column ?? table.rows[sheet.header].length;
  const width = Math.max(column + 1, table.rows[sheet.header].length);
  const rows = table.rows.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ''));
  if (!assignment) rows[sheet.header][column] = String(wanted ?? 'Total');
  // Platforms look for the titles in the first row.
  const start = format ? sheet.header : 0;
  const columns = format?.importedColumns?.(titles, column);
  return {
    rows: rows.slice(start),
    delimiter: !format || format.delimiters.includes(table.delimiter) ? table.delimiter : format.delimiters[0],
    quoted: format?.quoted ?? false,
    omitsByteOrderMark: format?.refusesByteOrderMark?.(titles),
    decimalComma: format ? /,\d+$/.test(assignment?.points ?? '') : table.delimiter === ';',
    column,
    comments: format ? format.commentColumn?.(titles, column) : plainCommentColumn(titles, column),
    written: columns && { rows: [0, ...sheet.students.map(({ row }) => row - start)], columns },
    givenColumns: table.rows[sheet.header].length,
    points: assignment && pointsOf(assignment, table.shown),
    places: sheet.students
      .filter(({ row, locked }) => !locked && !EXCUSED.test(rows[row][column].trim()))
      .map(({ row, id }) => ({ row: row - start, author: id })),
  };
}

/** Refuses problems that are worth 0 points, because their totals would overwrite the roster's marks with 0. */
export function checkWorth({ column, givenColumns }: Gradebook, roster: Roster, fullMarks: number): void {
  if (fullMarks > 0 || column >= givenColumns) return;
  const { shown, rows } = roster.table;
  throw new InputError(
    `${shown}: the problems that count are worth 0 points, so every mark in "${rows[roster.sheet.header][column].trim()}" would become 0; give a group points in problem.yaml, or leave out --roster`,
  );
}

/** Makes an empty gradebook, for a platform's download that came with no roster, if the download has the ids for one. */
export function blankGradebook(
  format: GradebookFormat,
  authors: Author[],
  title: string,
  points: number,
): Gradebook | undefined {
  if (!format.blank) return undefined;
  const { rows, column } = format.blank(authors, title, points);
  return {
    rows,
    delimiter: format.delimiters[0],
    quoted: format.quoted ?? false,
    decimalComma: false,
    column,
    givenColumns: 0,
    places: authors.map(({ id }, at) => ({ row: rows.length - authors.length + at, author: id })),
  };
}
