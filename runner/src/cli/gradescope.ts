import { readFileSync } from 'node:fs';
import { InputError, messageOf, Refusal } from '../model/errors.ts';
import { writeReportFile } from '../reporters/files.ts';
import { ungradedJson } from '../reporters/gradescope.ts';

const UNFINISHED = 'It was stopped before it had finished.';
const BAD_FILE = 'A file or an option of the autograder has a mistake, which its log shows to the teacher.';

/** Makes sure that results.json says what happened, even if the command fails or is killed. */
export async function withGradescopeResults(path: string | undefined, command: () => Promise<number>): Promise<number> {
  if (path === undefined) return command();
  const unfinished = ungradedJson([UNFINISHED]);
  writeReportFile(path, unfinished);
  try {
    return await command();
  } catch (error) {
    const cause = messageOf(error);
    // A mistake in a problem's files can quote a hidden case.
    const isPrivate = error instanceof InputError && !(error instanceof Refusal);
    if (cause && readFileSync(path, 'utf8') === unfinished)
      writeReportFile(path, isPrivate ? ungradedJson([BAD_FILE], [cause]) : ungradedJson([cause]));
    throw error;
  }
}
