import type { PreparedCase, PreparedProblem, PreparedTool } from '../model/prepared.ts';
import type { Group } from '../model/problem.ts';
import type { Outcome } from '../model/report.ts';
import { planProblemProgram } from '../programs/problem-programs.ts';
import type { Services } from '../programs/services.ts';
import { dataOf } from '../storage/content.ts';
import { excerpt } from '../storage/data.ts';
import { hashOf } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import { type GroupJudges, openGroupJudges } from './case.ts';

/** A prepared problem with its checker built, ready for any number of submissions. */
export interface OpenProblem {
  problem: PreparedProblem;
  judgeFor: GroupJudges;
  /** Changes with the checker and the interactor. */
  rulesKeyFor(group: Group<unknown>): string;
  /** One copy serves every failure on a case. */
  excerptsOf(item: PreparedCase): Pick<Outcome, 'input' | 'expected'>;
}

export async function openProblem(services: Services, problem: PreparedProblem): Promise<OpenProblem> {
  const { checker, interactor, toolLimits } = problem;
  const keyOf = async (tool: PreparedTool): Promise<string> =>
    tool.protocol === 'module'
      ? tool.code
      : hashOf(tool.protocol, tool.arguments, (await planProblemProgram(services, tool.shown, tool.sources)).key);
  const rulesKey = hashOf(
    'type' in checker ? checker : await keyOf(checker),
    interactor && (await keyOf(interactor)),
    toolLimits,
  );
  const excerpts = new Map<PreparedCase, Pick<Outcome, 'input' | 'expected'>>();
  return {
    problem,
    judgeFor: await openGroupJudges(services, problem, problem.groups),
    rulesKeyFor: ({ checking }) => hashOf(rulesKey, checking).slice(0, 20),
    excerptsOf: (item) =>
      memo(excerpts, item, () => ({
        input: excerpt(dataOf(services.cache, item.input)),
        expected: excerpt(dataOf(services.cache, item.answer)),
      })),
  };
}
