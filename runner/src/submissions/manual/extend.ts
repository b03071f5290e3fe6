/** Makes a marks sheet, or adds to one. Nothing in it is ever changed or taken away. */
import { commentTitle, markTitle } from './columns.ts';
import type { SheetClass, SheetContents } from './read.ts';

type Student = SheetClass['students'][number];

interface Field {
  title: string;
  at?: number;
  of?(student: Student): string;
}

/** Spreadsheets round a number of this many digits. */
const LONG_NUMBER = /^\d{12,}$/;

/** The sheet with a row for every student and all its columns, or undefined if it has them. New cells are escaped. */
export function extendedSheet(
  sheet: SheetContents | undefined,
  { manual, students, problems }: SheetClass,
  escaped: (text: string) => string,
): string[][] | undefined {
  const { table, columns, owners } = sheet ?? {};
  const numbers = students.map(({ id }) => Number(id));
  const needsText = (id: string): boolean =>
    LONG_NUMBER.test(id) || (/^\d+$/.test(id) && numbers.indexOf(Number(id)) !== numbers.lastIndexOf(Number(id)));
  const fields: Field[] = [
    { title: 'id', at: columns?.id, of: ({ id }) => (needsText(id) ? `'${id}` : id) },
    { title: 'name', at: columns?.name, of: ({ name }) => name },
  ];
  if (students.some(({ team }) => team))
    fields.push({ title: 'team', at: columns?.team, of: ({ team }) => team ?? '' });
  if (problems) fields.push({ title: 'problems', at: columns?.problems, of: () => problems.join(' ') });
  for (const [at, column] of manual.entries()) {
    const { mark, comment } = columns?.manual[at] ?? {};
    fields.push({ title: markTitle(column), at: mark }, { title: commentTitle(column), at: comment });
  }
  const placed = new Set(owners?.values());
  const [newFields, newStudents] = [
    fields.filter(({ at }) => at === undefined),
    students.filter(({ id }) => !placed.has(id)),
  ];
  if (newFields.length + newStudents.length === 0) return undefined;

  const [rows, header] = [table?.rows ?? [[]], columns?.header ?? 0];
  const width = rows[header].length;
  const byId = new Map(students.map((student) => [student.id, student]));
  const cellOf = (field?: Field, student?: Student): string => escaped((student && field?.of?.(student)) ?? '');
  const rowOf = (cell: (at: number) => string, student?: Student): string[] => [
    ...Array.from({ length: width }, (_, at) => cell(at)),
    ...newFields.map((field) => cellOf(field, student)),
  ];
  return [
    ...rows.slice(0, header),
    [...rows[header], ...newFields.map(({ title }) => escaped(title))],
    ...rows
      .slice(header + 1)
      .map((cells, offset) => rowOf((at) => cells[at] ?? '', byId.get(owners?.get(header + 1 + offset) ?? ''))),
    ...newStudents.map((student) =>
      rowOf(
        (at) =>
          cellOf(
            fields.find((field) => field.at === at),
            student,
          ),
        student,
      ),
    ),
  ];
}
