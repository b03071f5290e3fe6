/** From the marks that each assignment's last run kept to the term's table. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { termOf } from '../marks/term.ts';
import { InputError } from '../model/errors.ts';
import type { MarkRecord } from '../model/marks.ts';
import type { Term } from '../model/term.ts';
import { naturalOrder } from '../model/units.ts';
import { findYaml } from '../problems/folder.ts';
import { isFile, isFolder, shownPath } from '../storage/files.ts';
import { ASSIGNMENTS, assignmentNames } from '../submissions/grading-file.ts';
import { changedFiles, MARK_RECORD, readMarkRecord } from '../submissions/mark-record.ts';
import { readRoster } from '../submissions/open-class.ts';
import { peopleOf } from '../submissions/people.ts';
import { studentsOf } from '../submissions/students.ts';

interface Assignment {
  name: string;
  record?: MarkRecord;
}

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

export function readTerm(home: string, rosterPath?: string): Term {
  const warnings: string[] = [];
  const assignments = readAssignments(home, warnings);
  const lists = assignments.flatMap(({ name, record }) => (record ? [{ name, students: record.students }] : []));
  if (lists.length === 0)
    throw new InputError(
      `no assignment has been graded: write ${ASSIGNMENTS}/NAME.yaml, and run "umpire grade --assignment NAME"`,
    );
  const roster = readRoster(rosterPath);
  const people = peopleOf(lists, roster && studentsOf(roster.students, roster));
  const marks = assignments.map(({ name, record }) => ({ name, marks: record?.marks }));
  return { ...termOf(marks, people), warnings };
}
