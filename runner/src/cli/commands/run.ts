import { join } from 'node:path';
import { isFolder } from '../../storage/files.ts';
import { referencesOf } from '../../submissions/own.ts';
import { readPaths } from '../../submissions/paths.ts';
import { exitCodeOf } from '../exit.ts';
import { judgeJob, nothingToJudge, presentReport } from '../judging.ts';
import type { JudgingOptions } from '../options.ts';
import { openWorkspace, selectProblems } from '../workspace.ts';

export async function run(paths: string[], options: JudgingOptions): Promise<number> {
  const workspace = await openWorkspace(options);
  const { inPlay, known, matching } = await selectProblems(workspace, options);
  const classDir = [join(workspace.root ?? process.cwd(), 'submissions')].find(isFolder);
  const everything = paths.length === 0;
  const sources = everything && classDir ? [classDir] : paths;
  const collection = readPaths(sources, { classDir, problems: known }, matching);
  const problems = await workspace.catalog.load(
    inPlay.filter(({ id }) => everything || collection.submissions.some(({ problem }) => problem === id)),
  );
  if (everything) collection.submissions.unshift(...referencesOf(problems, workspace.languages));
  if (collection.submissions.length === 0)
    throw nothingToJudge(collection, everything ? 'submissions/' : paths.join(', '));

  const report = await judgeJob({ workspace, problems, collection, wholeClass: everything, sources }, options);
  await presentReport(report, workspace, options);
  return exitCodeOf(report, true);
}
