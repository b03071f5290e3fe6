/** From a class's download to a report of which solutions are alike. Nothing is built or run. */

import { MB } from '../../model/limits.ts';
import type { ProblemName } from '../../model/problem.ts';
import type { SimilarityReport } from '../../model/similarity.ts';
import { formatBytes } from '../../model/units.ts';
import { type Candidate, compareProblem, THRESHOLD } from '../../similarity/compare.ts';
import { readSource } from '../../sources/read.ts';
import type { Found } from '../../sources/walk.ts';
import { commandCache } from '../../storage/command-cache.ts';
import { statOrNothing } from '../../storage/files.ts';
import type { Matching } from '../../submissions/collection.ts';
import { type GradingFile, openGradingFile } from '../../submissions/grading-file.ts';
import { ProblemIndex } from '../../submissions/names.ts';
import { openClass, readRoster } from '../../submissions/open-class.ts';
import { type ClassOptions, classSource, withRules } from '../../workspace/assignment.ts';
import { selectProblems, type Workspace } from '../../workspace/workspace.ts';
import { givenIn, readOutside, readStarter } from './other-code.ts';
import { type Solution, sortByProblem, sortWhole } from './solutions.ts';
import { mergeGroupWork, teamsByAuthor } from './teams.ts';

export interface CompareOptions extends ClassOptions {
  starter?: string[];
  against?: string[];
  top?: number;
}

export interface Plan {
  workspace: Workspace;
  source: string;
  grading?: GradingFile;
  options: CompareOptions;
  /** Empty where the teacher has no problems, and each author's work is compared whole. */
  inPlay: ProblemName[];
  matching: Matching;
}

export interface Comparison {
  report: SimilarityReport;
  /** A compared file's text, by its path in the report. */
  textOf(path: string): string | undefined;
  warnings: string[];
}

const ALL_WORK = { id: 'all', title: 'All work' };
const MAX_SOLUTION_BYTES = 4 * MB;

export async function planComparison(
  workspace: Workspace,
  given: string | undefined,
  flags: CompareOptions,
): Promise<Plan> {
  const { root, catalog, languages, currentProblem, studentProblem } = workspace;
  const grading = openGradingFile(root ?? process.cwd(), flags.assignment);
  const options = await withRules(flags, workspace, grading);
  const plan = { workspace, source: classSource(workspace, given, 'similar'), grading, options };
  if (options.problem ?? options.only ?? currentProblem ?? studentProblem ?? catalog.dir)
    return { ...plan, ...(await selectProblems(workspace, options, true)) };
  const matching = { languages, index: new ProblemIndex([]), inPlay: [], forced: false, latestOnly: true };
  return { ...plan, inPlay: [], matching };
}

function candidateOf({ language, path, files }: Solution, who: Pick<Candidate, 'id' | 'group' | 'outside'>): Candidate {
  const read: Candidate['read'] = () => {
    if (files.reduce((sum, file) => sum + (statOrNothing(file.path)?.size ?? 0), 0) > MAX_SOLUTION_BYTES)
      throw new Error(`its files hold more than ${formatBytes(MAX_SOLUTION_BYTES)}`);
    return files.map((file) => ({ path: file.shown, text: readSource(file) }));
  };
  return { ...who, language: language.id, path, read };
}

async function compareOnce({ workspace, source, grading, options, inPlay, matching }: Plan): Promise<Comparison> {
  const { languages, catalog } = workspace;
  const scratch = (): string => commandCache().scratchFolder();
  const sort = inPlay.length > 0 ? sortByProblem : sortWhole;
  const roster = readRoster(options.roster);
  const opened = await openClass({ source, roster, groups: options.groups, grading }, matching, scratch);
  const sorted = sort(opened);
  const { solutions, authors } = mergeGroupWork(sorted.solutions, sorted.authors);
  const teamOf = teamsByAuthor(opened, sorted.authors, grading);

  let { skipped } = sorted;
  let starters: Found[] = [];
  for (const path of options.starter ?? []) starters = starters.concat(await readStarter(path, matching, scratch));
  const files = new Map(solutions.flatMap((one) => one.files).map((file) => [file.shown, file]));
  const outside: Solution[] = [];
  for (const path of options.against ?? []) {
    const read = await readOutside(path, matching, scratch, sort);
    skipped = skipped.concat(read.skipped);
    // A folder of all years may hold this class too, and nobody is to be paired with their own file.
    for (const one of read.solutions) if (!files.has(one.files[0].shown)) outside.push(one);
  }
  for (const file of outside.flatMap((one) => one.files)) files.set(file.shown, file);

  const handedIn = new Set(solutions.map(({ problem }) => problem));
  const problems = await catalog.load(inPlay.filter(({ id }) => handedIn.has(id)));
  const results: Awaited<ReturnType<typeof compareProblem>>[] = [];
  for (const problem of inPlay.length > 0 ? problems : [undefined]) {
    const { id, title } = problem ?? ALL_WORK;
    const [own, others] = [solutions, outside].map((all) => all.filter((one) => (one.problem ?? id) === id));
    const given = [...new Set([...own, ...others].map(({ language }) => language))].flatMap((language) =>
      givenIn(language, starters, languages, problem).map((text) => ({ language: language.id, text })),
    );
    const candidates = [
      ...own.map((one) =>
        candidateOf(one, { id: one.author ?? one.path, group: one.author && teamOf.get(one.author) }),
      ),
      ...others.map((one) => candidateOf(one, { id: one.path, outside: true })),
    ];
    results.push(await compareProblem({ id, title, given }, candidates, { top: options.top }));
  }
  skipped = skipped.concat(results.flatMap((result) => result.skipped));
  return {
    report: {
      format: 1,
      threshold: THRESHOLD,
      problems: results.map(({ problem }) => problem),
      authors,
      pairs: results.flatMap(({ pairs }) => pairs).sort((a, b) => b.score - a.score),
      skipped: [...new Map(skipped.map((one) => [one.path, one])).values()],
    },
    textOf(path) {
      const file = files.get(path);
      return file && readSource(file);
    },
    warnings: opened.matches.unused().map((path) => `${grading?.shown}: matches: ${opened.download} has no "${path}"`),
  };
}

export function compareClass(plan: Plan): Promise<Comparison> {
  return commandCache().retryOnLoss(() => compareOnce(plan));
}
