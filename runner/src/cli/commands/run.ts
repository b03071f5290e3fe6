import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { gradescopeJson } from '../../reporters/gradescope.ts';
import { uptimeMs } from '../../reporters/terminal/uptime.ts';
import { isAnySource } from '../../sources/read.ts';
import { shownPath, statOrNothing } from '../../storage/files.ts';
import { changedSince, hasChanged, onlyChanged } from '../../submissions/changed.ts';
import type { Collection } from '../../submissions/collection.ts';
import type { GradingFile } from '../../submissions/grading-file.ts';
import { referencesOf } from '../../submissions/single-solution.ts';
import { classDirOf, selectProblems, solutionsAt } from '../../workspace/workspace.ts';
import { exitCodeOf } from '../exit.ts';
import { withGradescopeResults } from '../gradescope.ts';
import { type Job, judgeJob, nothingToJudge, presentReport, reportsDir } from '../judging.ts';
import { FullView, narrowed } from '../one-case.ts';
import type { JudgingOptions } from '../options.ts';
import { printLines } from '../output.ts';
import { openWorkspace } from '../session.ts';
import { onEverySave } from '../watch.ts';

interface RunOptions extends JudgingOptions {
  watch?: boolean;
  case?: string;
  changed?: string;
  assignment?: string;
}

/** An upload to Gradescope, with every problem that the assignment counts. */
async function uploadJob(paths: string[], options: RunOptions): Promise<Job> {
  if (options.gradescope === undefined || paths.length !== 1)
    throw new InputError('run takes --assignment only with --gradescope and one upload; to mark a class, use grade');
  const [{ openGradingFile }, { readUpload }] = await Promise.all([
    import('../../submissions/grading-file.ts'),
    import('../../submissions/gradescope-upload.ts'),
  ]);
  const workspace = await openWorkspace(options);
  const grading = openGradingFile(workspace.root ?? process.cwd(), options.assignment) as GradingFile;
  const only = await grading.problems((name) => workspace.catalog.find(name));
  const selection = await selectProblems(workspace, { only }, true);
  const problems = await workspace.catalog.load(selection.inPlay);
  const metadata = join(dirname(resolve(paths[0])), 'submission_metadata.json');
  const upload = readUpload(metadata, grading, problems, selection.matching);
  const collection = await solutionsAt(paths, workspace, selection, reportsDir(workspace, options));
  if (collection.submissions.length > 0)
    return { workspace, problems, collection, wholeClass: false, sources: [...paths, metadata], upload };
  writeReportFile(options.gradescope, gradescopeJson({ ...collection, problems: [], results: [] }, upload));
  throw nothingToJudge(collection, paths[0]);
}

async function collectJob(given: string[], options: RunOptions): Promise<Job> {
  if (options.assignment !== undefined) return uploadJob(given, options);
  const workspace = await openWorkspace(options);
  const usual = workspace.studentProblem ? workspace.root : workspace.currentProblem;
  const paths = given.length === 0 && usual ? [shownPath(usual)] : given;
  const selection = await selectProblems(workspace, options, options.gradescope !== undefined);
  const { inPlay } = selection;
  const classDir = classDirOf(workspace);
  const everything = paths.length === 0;
  const sources = everything && classDir ? [classDir] : paths;
  const collection = await solutionsAt(sources, workspace, selection, reportsDir(workspace, options));
  const problemsOf = ({ submissions }: Collection): Promise<Problem[]> =>
    workspace.catalog.load(inPlay.filter(({ id }) => submissions.some(({ problem }) => problem === id)));
  if (options.changed !== undefined) {
    const changed = await changedSince(options.changed);
    const toVerify = await workspace.catalog.load(inPlay.filter(({ dir }) => hasChanged(dir, changed)));
    const part = onlyChanged(collection, changed);
    return { workspace, problems: await problemsOf(part), collection: part, wholeClass: false, sources, toVerify };
  }
  const problems = await (everything ? workspace.catalog.load(inPlay) : problemsOf(collection));
  if (everything) collection.submissions.unshift(...referencesOf(problems, workspace.languages));
  if (collection.submissions.length === 0 && options.gradescope !== undefined)
    writeReportFile(options.gradescope, gradescopeJson({ ...collection, problems: [], results: [] }));
  if (collection.submissions.length === 0) {
    const isUsual = given.length === 0 && workspace.studentProblem;
    const place = isUsual ? 'this folder: put your solution beside umpire.yaml' : paths.join(', ');
    throw nothingToJudge(collection, everything ? 'submissions/' : place);
  }
  return { workspace, problems, collection, wholeClass: everything, sources };
}

async function runOneCase(job: Job, name: string, options: RunOptions): Promise<number> {
  const view = new FullView();
  const problems = job.problems.map((problem) => narrowed(problem, name));
  // A search must know every hidden case, and these problems have only one.
  const report = await judgeJob(
    { ...job, problems },
    { ...options, counterexamples: false, fresh: true, observeRun: view.observe },
  );
  // The reports of a whole run are not replaced with those of one case.
  if (options.json || options.out)
    await presentReport(report, { ...job, workspace: { ...job.workspace, root: undefined } }, options);
  if (!options.json) printLines(view.lines(report));
  return exitCodeOf(report, true);
}

async function runOnce(paths: string[], options: RunOptions, startedAt = 0): Promise<number> {
  const job = await collectJob(paths, options);
  if (options.case !== undefined) return runOneCase(job, options.case, options);
  const report = await judgeJob(job, options);
  await presentReport(report, job, options, startedAt);
  return exitCodeOf(report, true);
}

export async function run(paths: string[], options: RunOptions): Promise<number> {
  if (!options.watch) return withGradescopeResults(options.gradescope, () => runOnce(paths, options));
  const absent = paths.find((path) => !statOrNothing(path));
  if (absent) throw new InputError(`${absent}: no such file or folder`);
  const { sources, problems, workspace } = await collectJob(paths, options);
  const isSource = (path: string): boolean => isAnySource(path, workspace.languages);
  return onEverySave([...sources, ...problems.map(({ dir, zip }) => zip ?? dir)], isSource, () =>
    runOnce(paths, options, uptimeMs()),
  );
}
