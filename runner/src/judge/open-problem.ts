import { type CaseRunners, caseRunners } from '../kinds/runners.ts';
import { leavesOf, mapLeaves } from '../model/case.ts';
import { isToolProgram, type PreparedCase, type PreparedProblem, type ToolSources } from '../model/prepared.ts';
import type { Grader } from '../model/steps.ts';
import { planProblemProgram } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { hashWhole, opened } from '../storage/content.ts';
import { memo } from '../storage/memo.ts';
import { type CaseExcerpts, excerptsOf } from './excerpts.ts';
import { openGrader } from './grader.ts';

/** A prepared problem with its checker built, ready for any number of submissions. */
export interface OpenProblem {
  problem: PreparedProblem;
  runnerFor: CaseRunners;
  /** Changes with all of a case that can decide its outcome, and with the problem's rules. */
  keyOf(item: PreparedCase): string;
  /** The same for cases that differ only in what the checker's score is out of. */
  runKeyOf(item: PreparedCase): string;
  grader: Grader;
  /** One copy serves every failure on a case. */
  excerptsOf(item: PreparedCase, file?: string): CaseExcerpts;
}

export function caseKey(
  rulesKey: string,
  { name, hint, weight, visibility, hiddenName, ...item }: PreparedCase,
): string {
  return hashWhole([rulesKey, item]).slice(0, 32);
}

/** The limits are left to each case's key, and what goes into a build to the program's. Source rules decide no case. */
async function keyOfRules(services: Services, problem: PreparedProblem): Promise<string> {
  const {
    id,
    groups,
    notes,
    autoTime,
    limits,
    allowances,
    provided,
    languages,
    main,
    sourceRules,
    isForPyPy,
    grader,
    verdict,
    ...rules
  } = problem;
  const tools = leavesOf<ToolSources>(rules, isToolProgram);
  const plans = await Promise.all(tools.map(({ shown, sources }) => planProblemProgram(services, shown, sources)));
  const isTool = (part: object): part is { shown: string } => 'shown' in part;
  // A tool's path depends on the folder that the command was given in.
  const withoutPaths = mapLeaves(rules, isTool, ({ shown, ...tool }: { shown: string }) => tool);
  return hashWhole([withoutPaths, plans.map(({ key }) => key)]);
}

export async function openProblem(services: Services, problem: PreparedProblem): Promise<OpenProblem> {
  const runnerFor = caseRunners(services, problem);
  const kinds = new Set(problem.groups.flatMap(({ cases }) => cases.map(({ kind }) => kind)));
  const [rulesKey, grader] = await Promise.all([
    keyOfRules(services, problem),
    openGrader(services, problem),
    ...[...kinds].map((kind) => runnerFor({ kind })),
  ]);
  const keys = new Map<PreparedCase, string>();
  const runKeys = new Map<PreparedCase, string>();
  const excerpts = new Map<PreparedCase, Map<string | undefined, CaseExcerpts>>();
  const keyOf = (item: PreparedCase): string => memo(keys, item, () => caseKey(rulesKey, item));
  return {
    problem,
    grader,
    runnerFor,
    keyOf,
    runKeyOf: (item) =>
      item.checking?.fullScore
        ? memo(runKeys, item, () => caseKey(rulesKey, { ...item, checking: { ...item.checking, fullScore: 1 } }))
        : keyOf(item),
    excerptsOf: (item, file) =>
      memo(
        memo(excerpts, item, () => new Map()),
        file,
        () => excerptsOf(opened(services.cache, item), file),
      ),
  };
}
