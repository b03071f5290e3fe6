/** The file in which a teacher marks by hand. It lies beside the rules, since it is the teacher's own data. */
import { causeOf, InputError } from '../model/errors.ts';
import type { ClassMarks } from '../model/marks.ts';
import { counted } from '../model/units.ts';
import { csvBytes } from '../reporters/csv.ts';
import { inertCell, inertLine } from '../reporters/text.ts';
import { realPath, shownPath, statOrNothing, writeWhole } from '../storage/files.ts';
import { extendedSheet } from '../submissions/manual/extend.ts';
import { readSheet, type SheetClass, type SheetContents } from '../submissions/manual/read.ts';
import { readTable } from '../submissions/roster/table.ts';
import { printWarning } from './output.ts';

const WORKBOOKS = ['.xlsx', '.xls', '.ods', '.numbers'];

export function readSheetFile(path: string, sheetClass: SheetClass): SheetContents | undefined {
  const table = statOrNothing(path) && readTable(path);
  return table?.rows.length ? readSheet(table, sheetClass) : undefined;
}

export function* sheetWarnings(path: string, sheet?: SheetContents): Generator<string> {
  const shown = shownPath(path);
  for (const workbook of WORKBOOKS.flatMap((ending) => [path.replace(/\.csv$/, ending), path + ending]))
    if (statOrNothing(workbook)) yield `${shownPath(workbook)} is not read; save its marks as CSV, in ${shown}`;
  const { former = [] } = sheet ?? {};
  const some = former.slice(0, 5).map(({ id, line }) => `"${id}" on line ${line}`);
  if (former.length > 0)
    yield `${shown}: it keeps the marks of ${counted(former.length, 'student')} no longer in the class: ${some.join(', ')}${former.length > some.length ? ', …' : ''}`;
}

/** Reads the sheet as it is at this moment, and adds the rows and columns that it lacks. */
export function updateSheetFile(path: string, sheetClass: SheetClass): SheetContents | undefined {
  const sheet = readSheetFile(path, sheetClass);
  const rows = extendedSheet(sheet, sheetClass, inertCell);
  try {
    if (rows) writeWhole(realPath(path), csvBytes(rows, sheet?.table.delimiter), statOrNothing(path)?.mode);
  } catch (error) {
    if (!sheet) throw new InputError(`${shownPath(path)}: cannot be written: ${causeOf(error)}`);
    printWarning(`${shownPath(path)}: new rows and columns cannot be added: ${causeOf(error)}`);
  }
  return sheet;
}

/** Blank marks are told of with the other open ones. */
export function sheetLines(path: string, { authors }: ClassMarks): string[] {
  const hasBlanks = authors.some(({ marks }) => marks.some(({ open }) => open === 'manual'));
  return hasBlanks ? [] : [`Marks by hand are from ${inertLine(shownPath(path))}, and none is blank.`];
}
