import type { CaseSupply, PreparedProblem } from '../model/prepared.ts';
import type { Result } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import type { Services } from '../programs/services.ts';
import { type OpenProblem, openProblem } from './open-problem.ts';
import { withPyPyRetry } from './pypy-retry.ts';
import type { Outline } from './result.ts';
import { type JudgeOptions, judgeSubmission } from './submission.ts';

/** Whatever turns a submission into a result: this process, or workers elsewhere. */
export interface Judge {
  /** How many submissions it should be given at once. */
  capacity: number;
  /** The problem may still be in the making, which a build can overlap. */
  judge(outline: Outline, supply: CaseSupply, submission: Submission, options: JudgeOptions): Promise<Result>;
}

/** Enough to fill every slot while some submissions wait for a build, and few enough to bound memory. */
const IN_FLIGHT_PER_SLOT = 4;

export function localJudge(services: Services): Judge {
  const openers = new WeakMap<PreparedProblem, () => Promise<OpenProblem>>();
  const open = async (supply: CaseSupply): Promise<OpenProblem> => {
    const problem = await supply();
    const opener = openers.get(problem) ?? services.cache.untilLoss(() => openProblem(services, problem));
    openers.set(problem, opener);
    return opener().catch((error: unknown) => {
      openers.delete(problem);
      throw error;
    });
  };
  return {
    capacity: IN_FLIGHT_PER_SLOT * services.slots.count,
    async judge(outline, supply, submission, options) {
      const judgeWith = (one: Submission, own: JudgeOptions): Promise<Result> =>
        judgeSubmission(services, outline, () => open(supply), one, own);
      const result = await judgeWith(submission, options);
      if (!outline.isForPyPy) return result;
      return withPyPyRetry(result, submission, (again) => judgeWith(again, { ...options, onCase: undefined }));
    },
  };
}

/** Why a problem's submissions cannot be graded, if its reference has failed. */
export function faultOfReference({
  verdict,
  ruledVerdict,
  score,
  maxScore,
  path,
  message,
}: Result): string | undefined {
  // Some packages let a right solution fail a sample.
  if (verdict === 'AC' || (ruledVerdict === 'AC' && score === maxScore)) return undefined;
  return verdict === 'JE' ? message : `the reference ${path} got ${verdict}: ${message}`;
}
