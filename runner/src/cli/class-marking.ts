/** Marks a judged class with the teacher's sheet, and holds the marks against those of the last run. */

import { join, resolve } from 'node:path';
import { changesOf, isSameAssignment } from '../marks/changes.ts';
import { markedAuthors, teamsByMember } from '../marks/teams.ts';
import { InputError } from '../model/errors.ts';
import type { MarkRecord } from '../model/marks.ts';
import type { MarkedReport, Report } from '../model/report.ts';
import { changeLines } from '../reporters/changes.ts';
import { writeReportFile } from '../reporters/files.ts';
import type { Collection } from '../submissions/collection.ts';
import { sheetPathOf } from '../submissions/grading-file.ts';
import type { Marking } from '../submissions/intake.ts';
import type { SheetClass } from '../submissions/manual/read.ts';
import { fileHashes, MARK_RECORD, readMarkRecord, workHashes } from '../submissions/mark-record.ts';
import { markClass } from '../submissions/marking.ts';
import { studentsOf } from '../submissions/students.ts';
import { readSheetFile, sheetLines, sheetWarnings, updateSheetFile } from './marks-sheet.ts';
import { printWarning } from './output.ts';

export interface MarkedClass<Some> {
  report: Some & MarkedReport;
  /** What the terminal says last. */
  lines: string[];
  /** Makes these the marks that the next run is compared with. It is called once their changes have been shown. */
  keep(): void;
}

function earlierRecord(dir?: string): MarkRecord | undefined {
  try {
    return dir === undefined ? undefined : readMarkRecord(join(dir, MARK_RECORD));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printWarning(`${error.message}, so changes to earlier marks are not listed`);
    return undefined;
  }
}

/** Refuses a sheet with mistakes at once, and gives what marks the class when it has been judged. */
export function prepareMarking(
  collection: Collection,
  marking: Marking,
  dir?: string,
): <Some extends Report>(judged: Some) => MarkedClass<Some> {
  const { rules, grading, roster, platform } = marking;
  const students = studentsOf(markedAuthors(collection.authors, rules), roster, platform);
  const earlier = earlierRecord(dir);
  const rulesPath = grading && resolve(grading.shown);
  const rulesHash = rulesPath ? fileHashes(rulesPath) : {};
  const path = rulesPath && rules.manual?.length ? sheetPathOf(rulesPath) : undefined;
  const teamOf = teamsByMember(rules);
  const sheetClass: SheetClass = {
    manual: rules.manual ?? [],
    students: students.map((student) => ({ ...student, team: teamOf.get(student.id) })),
    problems: grading?.assignment === undefined ? rules.problems.map(({ id }) => id) : undefined,
    earlier: earlier && [...earlier.students, ...earlier.formerIds.map((id) => ({ id, name: id, lastingIds: [] }))],
  };
  if (path) for (const warning of sheetWarnings(path, readSheetFile(path, sheetClass))) printWarning(warning);

  return (judged) => {
    // The teacher may have saved the sheet while the class was judged.
    const sheet = path ? updateSheetFile(path, sheetClass) : undefined;
    const marked = markClass(judged, marking, sheet?.marks);
    const record: MarkRecord = {
      format: 1,
      marks: marked.marks,
      students,
      formerIds: sheet?.former.map(({ id }) => id) ?? earlier?.formerIds ?? [],
      work: dir ? workHashes(collection.submissions) : {},
      files: { ...rulesHash, ...(path && fileHashes(path)) },
    };
    const changes = earlier && isSameAssignment(earlier, record) ? changesOf(earlier, record) : undefined;
    return {
      report: { ...marked, changes },
      lines: [...changeLines(changes), ...(path ? sheetLines(path, marked.marks) : [])],
      keep: () => dir && writeReportFile(join(dir, MARK_RECORD), `${JSON.stringify(record)}\n`),
    };
  };
}
