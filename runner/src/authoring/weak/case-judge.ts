import { judgeCase } from '../../judge/case.ts';
import type { OpenProblem } from '../../judge/open-problem.ts';
import { OutcomeStore } from '../../judge/outcome-store.ts';
import { planSolution, type Solution } from '../../kinds/solution.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import type { PreparedCase } from '../../model/prepared.ts';
import type { Sources } from '../../model/submission.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Services } from '../../programs/services.ts';
import { limitsFor } from '../../programs/solution.ts';
import { opened } from '../../storage/content.ts';
import { memo } from '../../storage/memo.ts';

/** One solution on single cases, in any order and under any limits. Outcomes are stored as they are in judging. */
export class CaseJudge {
  private readonly services: Services;
  private readonly open: OpenProblem;
  private readonly sources: Sources;
  private readonly fresh?: boolean;
  private readonly builds = new Map<boolean, Promise<{ solution: Solution; store: OutcomeStore }>>();

  constructor(services: Services, open: OpenProblem, sources: Sources, fresh?: boolean) {
    this.services = services;
    this.open = open;
    this.sources = sources;
    this.fresh = fresh;
  }

  plan(sanitize = false): Promise<{ solution: Solution; store: OutcomeStore }> {
    const { services, open, sources, fresh } = this;
    return memo(this.builds, sanitize, async () => {
      const solution = await planSolution(services, open.problem, sources, { sanitize });
      return { solution, store: new OutcomeStore(services.cache, solution.key, open.problem.id, fresh) };
    });
  }

  /** `adjust` is given the limits that the solution would have in that group. */
  async verdictOn(item: PreparedCase, groupLimits: Limits, adjust: (limits: Limits) => Limits): Promise<Verdict> {
    const { services, open } = this;
    const { solution, store } = await this.plan(item.sanitize);
    const limits = adjust(limitsFor(open.problem, groupLimits, solution.language, item.sanitize));
    const key = OutcomeStore.keyOf(open.keyOf(item), limits);
    const stored = store.take(key);
    if (stored) return stored.verdict;
    const [caseRunner, program] = await Promise.all([open.runnerFor(item), solution.build()]);
    const outcome = await judgeCase(services, { caseRunner, program, item: opened(services.cache, item), limits });
    if (outcome.verdict === 'JE') throw new JudgeError(outcome.message);
    store.set(key, outcome);
    return outcome.verdict;
  }

  /** To be called once it is known that no failure came from a deleted cache. */
  async storeFailures(): Promise<void> {
    for (const build of await Promise.allSettled(this.builds.values()))
      if (build.status === 'fulfilled') build.value.store.commit();
  }
}

export function withinTime(timeMs: number): (limits: Limits) => Limits {
  return (limits) => ({ ...limits, timeMs: Math.min(limits.timeMs, timeMs) });
}
