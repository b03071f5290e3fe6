import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { settleAdvice, settleLines } from '../../reporters/class-text.ts';
import { gradesCsv, shortGradesCsv } from '../../reporters/csv.ts';
import { removeFeedbackZip, writeFeedbackZip } from '../../reporters/feedback-zip.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { countMarks, gradebookCsv } from '../../reporters/gradebook.ts';
import { commandCache } from '../../storage/command-cache.ts';
import { isFile, realPath, shownPath } from '../../storage/files.ts';
import type { Collection } from '../../submissions/collection.ts';
import { openGradingFile } from '../../submissions/grading-file.ts';
import { readIntake } from '../../submissions/intake.ts';
import { referencesOf } from '../../submissions/single-solution.ts';
import { type ClassOptions, classSource, withRules } from '../../workspace/assignment.ts';
import { selectProblems } from '../../workspace/workspace.ts';
import { prepareMarking } from '../class-marking.ts';
import { exitCodeOf } from '../exit.ts';
import { withGradescopeResults } from '../gradescope.ts';
import { judgeJob, nothingToJudge, presentReport, reportsDir } from '../judging.ts';
import type { JudgingOptions } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { revealWarnings } from '../reveal.ts';
import { openWorkspace, untilSignal } from '../session.ts';

interface GradeOptions extends JudgingOptions, ClassOptions {
  column?: string;
  reveal?: boolean;
  challenge?: boolean;
  save?: boolean;
}

const [GRADES, GRADEBOOK, OLD_GRADEBOOK] = ['grades.csv', 'gradebook.csv', 'gradebook.old.csv'];

/**
 * Renames an earlier gradebook, so that its marks are not imported by mistake. It may be the teacher's own file, so it
 * is not deleted.
 */
function renameOldGradebook(dir: string): void {
  if (!isFile(join(dir, GRADEBOOK))) return;
  renameSync(join(dir, GRADEBOOK), join(dir, OLD_GRADEBOOK));
  printWarning(
    `there is no ${GRADEBOOK} without --roster; the earlier one is now ${shownPath(join(dir, OLD_GRADEBOOK))}`,
  );
}

function nothingToGrade(collection: Collection, source: string, assignment?: string): InputError {
  const settle = settleLines(collection.unmatched);
  const advice = settle.length > 0 ? [settleAdvice(assignment), ...settle] : [];
  return new InputError([nothingToJudge(collection, shownPath(source)).message, ...advice].join('\n'));
}

async function gradeClass(given: string | undefined, flags: GradeOptions): Promise<number> {
  if (flags.save && !flags.challenge) throw new InputError('--save adds the inputs that --challenge finds; give both');
  const workspace = await openWorkspace(flags);
  const grading = openGradingFile(workspace.root ?? process.cwd(), flags.assignment);
  const options = await withRules(flags, workspace, grading);
  const { roster, column } = options;
  const { inPlay, matching } = await selectProblems(workspace, options, true);
  const source = classSource(workspace, given, 'grade');
  const files = { source, roster, groups: options.groups, column, grading };
  const { collection, marking: markingFor } = await untilSignal(() =>
    commandCache().retryOnLoss(() => readIntake(files, matching, () => commandCache().scratchFolder())),
  );
  if (collection.submissions.length === 0) throw nothingToGrade(collection, source, grading?.assignment);
  const handedIn = new Set(
    [...collection.submissions, ...collection.unmatched.filter(({ kind }) => kind === 'source')].map(
      ({ problem }) => problem,
    ),
  );
  const problems = await workspace.catalog.load(inPlay.filter(({ id }) => options.only || handedIn.has(id)));
  const marking = markingFor(problems);
  const { gradebook, warnings } = marking;
  const dir = reportsDir(workspace, options);
  if (dir && roster && [GRADES, GRADEBOOK].some((name) => realPath(join(dir, name)) === realPath(roster)))
    throw new InputError(
      `${roster}: the reports would be written over it; move it, or choose another folder with --out`,
    );
  if (column !== undefined && !gradebook)
    throw new InputError('--column picks among a roster’s assignments; give one with --roster');
  if (!dir && gradebook) warnings.push(`outside a workspace, ${GRADEBOOK} is written only with --out`);
  if (options.reveal) warnings.push(...revealWarnings(marking.rules, collection.authors, Date.now()));
  for (const warning of warnings) printWarning(warning);
  const mark = prepareMarking(collection, marking, dir);
  collection.submissions.unshift(...referencesOf(problems, workspace.languages));

  const sources = [source, roster, options.groups].filter((path) => path !== undefined);
  const job = {
    workspace,
    problems,
    collection,
    wholeClass: true,
    sources,
    withFeedback: true,
    reveals: options.reveal,
  };
  const judged = await judgeJob(job, options);
  const { report, lines, keep } = mark(
    options.challenge ? await (await import('../challenge.ts')).withChallenges(judged, job, options) : judged,
  );
  if (dir) removeFeedbackZip(dir);
  const isShared = report.marks?.authors.some(({ author, marks }) =>
    marks.some(({ work, passedOver }) => passedOver || (work && work.author !== author)),
  );
  const isSimple = (grading?.isSimple ?? true) && !isShared;
  if (dir) writeReportFile(join(dir, GRADES), (isSimple ? shortGradesCsv : gradesCsv)(report));
  if (dir && gradebook) writeReportFile(join(dir, GRADEBOOK), gradebookCsv(report, gradebook));
  else if (dir) renameOldGradebook(dir);
  await presentReport(report, job, options);
  if (!options.json) printLines(lines);
  keep();
  if (dir && gradebook && !options.json) printLines([`${GRADEBOOK} has marks for ${countMarks(report, gradebook)}.`]);
  const zipped = dir ? await writeFeedbackZip(dir, report, marking.feedbackNames) : [];
  if (!options.json) printLines(zipped);
  return exitCodeOf(report, false);
}

export function grade(given: string | undefined, options: GradeOptions): Promise<number> {
  return withGradescopeResults(options.gradescope, () => gradeClass(given, options));
}
