/** The term's table, for a spreadsheet and the terminal. */
import type { Term, TermAssignment, TermStudent } from '../model/term.ts';
import { counted } from '../model/units.ts';
import { csvBytes } from './csv.ts';
import { alignColumns, clipped } from './terminal/style.ts';
import { inertCell, inertLine, visible } from './text.ts';

const MAX_NAME_WIDTH = 32;

export function marksOf({ marks, total, open }: TermStudent): string[] {
  return [...marks.map(({ mark, state }) => String(mark ?? state)), open ? 'open' : String(total ?? '')];
}

export function worthText({ worth }: Pick<TermAssignment, 'worth'>): string {
  return worth === null ? '' : `out of ${worth}`;
}

export function summaryOf({ students, assignments }: Term): string {
  const graded = assignments.filter(({ worth }) => worth !== null).length;
  const open = students.filter((student) => student.open).length;
  const totals = open > 0 ? ` ${counted(open, 'total is', 'totals are')} open.` : '';
  return `${counted(students.length, 'student')}, and ${graded} of ${counted(assignments.length, 'assignment')} graded.${totals}`;
}

export function termCsv({ assignments, worth, students }: Term): Buffer {
  const titles = [...assignments, { name: 'total', worth }].map((column) =>
    column.worth === null ? column.name : `${column.name} (${worthText(column)})`,
  );
  const rows = students.map((student) => [student.id, student.name, ...marksOf(student), student.notes.join('; ')]);
  return csvBytes([['id', 'name', ...titles, 'notes'], ...rows].map((row) => row.map(visible).map(inertCell)));
}

export function termLines(term: Term): string[] {
  const { assignments, worth, students } = term;
  const rows = [
    ['', '', ...assignments.map(({ name }) => name), 'total'],
    ['out of', '', ...assignments.map((assignment) => String(assignment.worth ?? '')), String(worth)],
    ...students.map((student) => [student.name, student.id === student.name ? '' : student.id, ...marksOf(student)]),
  ];
  const cells = rows.map((row) => row.map((cell) => clipped(inertLine(cell), MAX_NAME_WIDTH)));
  return [...alignColumns(cells, assignments.length + 1), '', summaryOf(term)];
}
