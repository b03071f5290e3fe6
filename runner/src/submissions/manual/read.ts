/** Reads the marks that a teacher gave by hand. What is not certain is refused, and a blank stays open. */
import type { ManualMark } from '../../marks/rules.ts';
import { InputError } from '../../model/errors.ts';
import type { Student } from '../../model/marks.ts';
import type { Table } from '../roster/table.ts';
import { cellText, type ManualColumn, type SheetColumns, sheetColumns } from './columns.ts';
import { Owners } from './owners.ts';
import { scoreOf } from './score.ts';

export interface SheetClass {
  manual: ManualColumn[];
  students: (Student & { team?: string })[];
  /** The problems that count, where the rules may serve several assignments. */
  problems?: string[];
  /** Everyone whom earlier runs knew, if there is a record of them. */
  earlier?: Student[];
}

export interface SheetContents {
  table: Table;
  columns: SheetColumns;
  marks: ManualMark[];
  /** The student of each row that has one. */
  owners: Map<number, string>;
  /** The rows with marks for students who have left. */
  former: { id: string; line: number }[];
}

const LEFT = '(left)';
const SUMMARY_ROW = /^(total|sum|average|mean|median):?$/i;

/** Adds what one row gives in one column to what the student's other rows gave, unless they disagree. */
function merged(mark: ManualMark, other?: ManualMark): ManualMark | undefined {
  const [score, comment] = [other?.score ?? mark.score, other?.comment ?? mark.comment];
  const agrees = (mark.score ?? score) === score && (mark.comment ?? comment) === comment;
  return agrees ? { ...mark, score, comment } : undefined;
}

export function readSheet(table: Table, { manual, students, problems, earlier }: SheetClass): SheetContents {
  const columns = sheetColumns(table, manual);
  const [current, past] = [new Owners(students), new Owners(earlier ?? [])];
  const width = table.rows[columns.header].length;
  const rows = table.rows.slice(columns.header + 1).map((cells, offset) => {
    const row = columns.header + 1 + offset;
    const cell = (at?: number): string => (at === undefined ? '' : cellText(cells[at]));
    const [id, name] = [cell(columns.id), cell(columns.name)];
    return {
      row,
      line: table.lines[row],
      cells,
      cell,
      id,
      name,
      found: current.find(id, name, cells[columns.id]?.startsWith("'")),
    };
  });
  const owners = new Map(rows.flatMap(({ row, found }) => (found.length === 1 ? [[row, found[0].id]] : [])));
  const placed = new Set(owners.values());
  const given = new Map<string, { mark: ManualMark; line: number }>();
  const former: SheetContents['former'] = [];

  const mistakesIn = ({ line, cells, cell, id, name, found }: (typeof rows)[number]): string[] => {
    const isSplit = cells.length > width && columns.manual.some(({ comment }) => /^\d+$/.test(cell(comment)));
    if (isSplit || cells.slice(width).some((text) => text.trim()))
      return [`the row has more cells than there are titles; a cell with "${table.delimiter}" in it needs quotes`];
    if (id.endsWith(LEFT) || !columns.manual.some(({ mark, comment }) => cell(mark) || cell(comment))) return [];
    const madeFor = cell(columns.problems);
    if (problems && madeFor && !problems.some((problem) => ` ${madeFor} `.includes(` ${problem} `)))
      return [`these marks are for "${madeFor}", which does not count now; move the sheet away, or use --assignment`];
    if (found.length > 1)
      return [`"${id}" may be ${found.map((student) => student.id).join(' or ')}; type the id again, with ' before it`];
    if (found.length === 0) {
      if (SUMMARY_ROW.test(id || name)) return [];
      if (!id) return [`the row has marks but no id; give the student’s, or ${LEFT} to keep the row unused`];
      const meant = current.named(name).filter((student) => !placed.has(student.id));
      const hasLeft = earlier ? past.find(id, name).length > 0 : placed.size === students.length;
      if (hasLeft && meant.length === 0) {
        former.push({ id, line });
        return [];
      }
      const hint = meant.length > 0 ? ` (${name} is ${meant.map((student) => student.id).join(' or ')})` : '';
      return [`the class has no "${id}"; correct the id${hint}, or put ${LEFT} after it to keep the row unused`];
    }
    const [student] = found;
    const isLegible = !/[?\ufffd]/.test(name) && !(table.guessedEncoding && /\P{ASCII}/u.test(name));
    if (current.contradicts(name, student, isLegible))
      return [`"${id}" is the id of "${student.name}", not of "${name}"; check whose marks these are`];
    return columns.manual.flatMap((column) => {
      const typed = cell(column.mark);
      const score = typed ? scoreOf(typed, column.worth) : undefined;
      if (typeof score === 'string') return `${column.id}: "${typed}" ${score}`;
      const comment = cell(column.comment).replace(/\r\n?/g, '\n') || undefined;
      if (score === undefined && comment === undefined) return [];
      const key = `${column.id}\0${student.id}`;
      const mark = merged({ author: student.id, column: column.id, score, comment }, given.get(key)?.mark);
      if (!mark) return `${column.id}: line ${given.get(key)?.line} says something else for "${id}"; keep one row`;
      given.set(key, { mark, line });
      return [];
    });
  };
  const mistakes = rows.flatMap((row) => mistakesIn(row).map((cause) => `${table.shown}:${row.line}: ${cause}`));
  if (mistakes.length > 0) throw new InputError(mistakes);
  return { table, columns, marks: [...given.values()].map(({ mark }) => mark), owners, former };
}
