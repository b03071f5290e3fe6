import pLimit from 'p-limit';
import { gatherMistakes, InputError } from '../model/errors.ts';
import type { Observer } from '../model/events.ts';
import type { CaseSupply } from '../model/prepared.ts';
import { countCases, type Problem } from '../model/problem.ts';
import { withHintSetting } from '../model/redact.ts';
import type { Result } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { withTimeLimit } from '../model/time-limit.ts';
import type { Services } from '../programs/services.ts';
import { memo } from '../storage/memo.ts';
import { faultOfReference, type Judge, localJudge } from './judge.ts';
import { unjudgedResult } from './result.ts';
import type { JudgeOptions } from './submission.ts';
import { type NewLimit, warnOfNewLimits } from './time/new-limits.ts';
import { prepareTimed } from './time/prepare.ts';

/** References first, because others wait on their verdicts; then the longest builds, so that none is left for last. */
function startingOrder({ languages }: Services, submissions: Submission[]): number[] {
  const costs = submissions.map(({ reference, language }) =>
    reference ? Number.MAX_VALUE : languages.get(language).buildCost,
  );
  return [...submissions.keys()].sort((a, b) => costs[b] - costs[a]);
}

/** A fault shows when the cases are asked for again. */
function autoTimeOf(supply: CaseSupply): Promise<number | undefined> {
  return supply().then(
    ({ autoTime }) => autoTime?.timeMs,
    () => undefined,
  );
}

/** Judges submissions to any of these problems. The results are in the order of the submissions. */
export async function judgeBatch(
  services: Services,
  problems: Problem[],
  submissions: Submission[],
  options: JudgeOptions & { warn?(text: string): void } = {},
  observer?: Observer,
  judge: Judge = localJudge(services),
): Promise<Result[]> {
  const problemOf = ({ problem }: Submission): Problem => problems.find(({ id }) => id === problem) as Problem;
  const casesOf = (problem: Problem): number => countCases(problem.groups);
  const supplies = new Map<Problem, CaseSupply>();
  const newLimits: NewLimit[] = [];
  const supplyOf = (problem: Problem): CaseSupply =>
    memo(supplies, problem, () => {
      // Cases are made twice if the cache was deleted in the meantime.
      let left = casesOf(problem);
      const onCase = (): unknown => left-- > 0 && observer?.advanced(1);
      return services.cache.untilLoss(() => prepareTimed(services, problem, { onCase, warn: options.warn, newLimits }));
    });
  const used = [...new Set(submissions.map(problemOf))];
  const steps = [...used, ...submissions.map(problemOf)].reduce((sum, problem) => sum + casesOf(problem), 0);
  observer?.started({ submissions: submissions.length, steps });
  // A suite was counted as one step, before its tests were known.
  const stepOfCase = new Map<Problem, number>();
  // Any other fault of a problem shows in its submissions' results.
  const prepared = gatherMistakes(
    used.map((problem) => {
      const preparing = supplyOf(problem)().then(
        ({ notes, groups }) => {
          stepOfCase.set(problem, casesOf(problem) / countCases(groups));
          for (const note of notes) options.warn?.(note);
        },
        (error: unknown) => error,
      );
      return async (): Promise<void> => {
        const outcome = await preparing;
        if (outcome instanceof InputError) throw outcome;
      };
    }),
  );

  const references = new Map<Problem, Promise<Result>>();
  const judgeOne = async (submission: Submission): Promise<Result> => {
    const problem = problemOf(submission);
    let left = casesOf(problem);
    const onCase: JudgeOptions['onCase'] = (result) => {
      // Cases come twice if the cache was deleted in the meantime.
      const step = Math.min(left, stepOfCase.get(problem) ?? 1);
      if (step === 0) return;
      left -= step;
      observer?.advanced(step, result?.reused ?? true);
    };
    // Even a result for which nothing ran shows the limit, so an automatic one is waited for.
    const autoTimeMs = problem.limits.auto && (await autoTimeOf(supplyOf(problem)));
    const outline = autoTimeMs ? withTimeLimit(problem, autoTimeMs) : problem;
    const judging = judge.judge(outline, supplyOf(problem), submission, { ...options, onCase });
    if (submission.reference) references.set(problem, judging);
    let result = await judging;
    const reference = await references.get(problem);
    const cause = !submission.reference && reference && faultOfReference(reference);
    if (cause) {
      result = unjudgedResult(outline, submission, services.languages.get(submission.language), 'JE', cause);
    }
    observer?.advanced(left, true);
    observer?.judged(result);
    return withHintSetting(autoTimeMs ? { ...result, autoTimeMs } : result, problem);
  };

  const results = new Array<Result>(submissions.length);
  const limit = pLimit(judge.capacity);
  const judged = limit.map(startingOrder(services, submissions), async (index) => {
    results[index] = await judgeOne(submissions[index]);
  });
  judged.catch((error: unknown) => error instanceof InputError || limit.clearQueue());
  await prepared.finally(() => warnOfNewLimits(newLimits, options.warn));
  await judged;
  return results;
}
