import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Person, termOf } from '../../marks/term.ts';
import { InputError } from '../../model/errors.ts';
import type { MarkRecord } from '../../model/marks.ts';
import type { Term } from '../../model/term.ts';
import { counted, naturalOrder } from '../../model/units.ts';
import { findYaml } from '../../problems/folder.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { termCsv, termLines } from '../../reporters/term.ts';
import { paint } from '../../reporters/terminal/style.ts';
import { inertLine } from '../../reporters/text.ts';
import { isFile, isFolder, realPath, shownPath } from '../../storage/files.ts';
import { ASSIGNMENTS, assignmentNames } from '../../submissions/grading-file.ts';
import { peopleOf } from '../../submissions/people.ts';
import { Roster } from '../../submissions/roster/roster.ts';
import { readTable } from '../../submissions/roster/table.ts';
import { studentsOf } from '../../submissions/students.ts';
import { termHtml } from '../../web/offline/term.tsx';
import { reportsDir } from '../judging.ts';
import { changedFiles, MARK_RECORD, readMarkRecord } from '../mark-record.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace } from '../session.ts';

interface TermOptions {
  roster?: string;
  out?: string;
  json?: boolean;
}

interface Assignment {
  name: string;
  record?: MarkRecord;
}

const [CSV, HTML] = ['term.csv', 'term.html'];
const MAX_NOTES = 10;

function readRecord(path: string): MarkRecord | undefined {
  try {
    return readMarkRecord(path);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message}; grade the assignment again`) : error;
  }
}

/** The assignments that have a file. Marks without one may be a renamed assignment's, which must not count twice. */
function readAssignments(home: string, warnings: string[]): Assignment[] {
  const reports = join(home, 'reports');
  const recordPath = (name: string): string => join(reports, name, MARK_RECORD);
  const assignments = assignmentNames(home)
    .sort(naturalOrder)
    .map((typed) => {
      const [name, rulesPath] = [typed.normalize(), findYaml(join(home, ASSIGNMENTS), typed) as string];
      const record = readRecord(recordPath(name));
      if (record && record.marks.assignment !== name)
        throw new InputError(`${shownPath(recordPath(name))}: these are not the marks of ${name}; grade it again`);
      for (const path of record ? changedFiles(record, rulesPath) : [])
        warnings.push(`${shownPath(path)} has changed since ${name} was graded; grade it again`);
      return { name, record };
    });
  for (const folder of isFolder(reports) ? readdirSync(reports) : [])
    if (isFile(recordPath(folder)) && !assignments.some(({ name }) => name === folder.normalize()))
      warnings.push(`${shownPath(recordPath(folder))} does not count, as there is no ${ASSIGNMENTS}/${folder}.yaml`);
  return assignments;
}

function doubtsAbout(people: Person[]): string[] {
  const lines = people.flatMap(({ name, notes }) => (notes.length > 0 ? `${name}: ${notes.join('; ')}` : []));
  if (lines.length === 0) return [];
  const rest = lines.length > MAX_NOTES ? [`… and ${lines.length - MAX_NOTES} more`] : [];
  const heading = `check who is meant in ${counted(lines.length, 'row')}; a roster with e-mail addresses for each assignment tells students apart`;
  return [[heading, ...lines.slice(0, MAX_NOTES).map(inertLine), ...rest].join('\n')];
}

export async function term(options: TermOptions): Promise<number> {
  const workspace = await openWorkspace({});
  const home = workspace.root ?? process.cwd();
  const warnings: string[] = [];
  const assignments = readAssignments(home, warnings);
  const lists = assignments.flatMap(({ name, record }) => (record ? [{ name, students: record.students }] : []));
  if (lists.length === 0)
    throw new InputError(
      `no assignment has been graded: write ${ASSIGNMENTS}/NAME.yaml, and run "umpire grade --assignment NAME"`,
    );
  const roster = options.roster === undefined ? undefined : new Roster(readTable(options.roster));
  const dir = reportsDir(workspace, { out: options.out ?? join(home, 'reports') }) as string;
  if (options.roster !== undefined && realPath(options.roster) === realPath(join(dir, CSV)))
    throw new InputError(`${options.roster}: it would be written over; move it, or choose another folder with --out`);
  const people = peopleOf(lists, roster && studentsOf(roster.students, roster));
  const marks = assignments.map(({ name, record }) => ({ name, marks: record?.marks }));
  const table: Term = { ...termOf(marks, people), warnings };
  writeReportFile(join(dir, CSV), termCsv(table));
  writeReportFile(join(dir, HTML), termHtml(table));
  const where = paint.dim(`${CSV} and ${HTML} are in ${inertLine(shownPath(dir))}/.`);
  printLines(options.json ? [JSON.stringify(table, null, 2)] : [...termLines(table), where]);
  for (const warning of [...warnings, ...doubtsAbout(people)]) printWarning(warning);
  return 0;
}
