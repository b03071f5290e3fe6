import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { isFolder, realPath, shownPath } from '../../storage/files.ts';
import { readClass } from '../../submissions/class-folder.ts';
import { referencesOf } from '../../submissions/own.ts';
import { walk } from '../../submissions/walk.ts';
import { exitCodeOf } from '../exit.ts';
import { judgeJob, nothingToJudge, presentReport } from '../judging.ts';
import type { JudgingOptions } from '../options.ts';
import { openWorkspace, selectProblems } from '../workspace.ts';

export async function grade(given: string | undefined, options: JudgingOptions): Promise<number> {
  const workspace = await openWorkspace(options);
  const { inPlay, matching } = await selectProblems(workspace, options, true);
  const source = given ?? join(workspace.root ?? process.cwd(), 'submissions');
  if (!isFolder(source)) throw new InputError(`${shownPath(source)}: no such folder`);
  const collection = readClass(walk(realPath(source), shownPath(source)), matching);
  if (collection.submissions.length === 0) throw nothingToJudge(collection, shownPath(source));
  const handedIn = new Set(
    [...collection.submissions, ...collection.unmatched.filter(({ kind }) => kind === 'source')].map(
      ({ problem }) => problem,
    ),
  );
  const problems = await workspace.catalog.load(inPlay.filter(({ id }) => options.only || handedIn.has(id)));
  collection.submissions.unshift(...referencesOf(problems, workspace.languages));

  const job = { workspace, problems, collection, wholeClass: true, sources: [source], withFeedback: true };
  const report = await judgeJob(job, options);
  await presentReport(report, job, options);
  return exitCodeOf(report, false);
}
