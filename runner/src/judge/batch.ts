import pLimit from 'p-limit';
import { prepareProblem } from '../cases/prepare.ts';
import { gatherMistakes, InputError } from '../model/errors.ts';
import type { Observer } from '../model/events.ts';
import { countCases, type Problem } from '../model/problem.ts';
import type { Result } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import type { Services } from '../programs/services.ts';
import { memo } from '../storage/memo.ts';
import { type OpenProblem, openProblem } from './open-problem.ts';
import { unjudgedResult } from './result.ts';
import { type JudgeOptions, judgeSubmission } from './submission.ts';

/** Enough to fill every slot while some submissions wait for a build, and few enough to bound memory. */
const IN_FLIGHT_PER_SLOT = 4;

/** References first, because others wait on their verdicts; then the longest builds, so that none is left for last. */
function startingOrder({ languages }: Services, submissions: Submission[]): number[] {
  const costs = submissions.map(({ reference, language }) =>
    reference ? Number.MAX_VALUE : languages.get(language).buildCost,
  );
  return [...submissions.keys()].sort((a, b) => costs[b] - costs[a]);
}

/** Judges submissions to any of these problems. The results are in the order of the submissions. */
export async function judgeBatch(
  services: Services,
  problems: Problem[],
  submissions: Submission[],
  options: JudgeOptions = {},
  observer?: Observer,
): Promise<Result[]> {
  const problemOf = ({ problem }: Submission): Problem => problems.find(({ id }) => id === problem) as Problem;
  const casesOf = (problem: Problem): number => countCases(problem.groups);
  const openings = new Map<Problem, Promise<OpenProblem>>();
  const open = (problem: Problem): Promise<OpenProblem> =>
    memo(openings, problem, async () =>
      openProblem(services, await prepareProblem(services, problem, () => observer?.advanced(1))),
    );
  const used = [...new Set(submissions.map(problemOf))];
  const steps = [...used, ...submissions.map(problemOf)].reduce((sum, problem) => sum + casesOf(problem), 0);
  observer?.started({ submissions: submissions.length, steps });
  // Any other fault of a problem shows in its submissions' results.
  const opened = gatherMistakes(
    used.map((problem) => {
      const opening = open(problem).catch((error: unknown) => error);
      return async (): Promise<void> => {
        const outcome = await opening;
        if (outcome instanceof InputError) throw outcome;
      };
    }),
  );

  const references = new Map<Problem, Promise<Result>>();
  const judge = async (submission: Submission): Promise<Result> => {
    const problem = problemOf(submission);
    let left = casesOf(problem);
    const onCase: JudgeOptions['onCase'] = (result) => {
      left--;
      observer?.advanced(1, result?.reused ?? true);
    };
    const judging = judgeSubmission(services, problem, open(problem), submission, { ...options, onCase });
    if (submission.reference) references.set(problem, judging);
    let result = await judging;
    const reference = await references.get(problem);
    if (!submission.reference && reference && reference.verdict !== 'AC') {
      const cause =
        reference.verdict === 'JE'
          ? reference.message
          : `the reference ${reference.path} got ${reference.verdict}: ${reference.message}`;
      result = unjudgedResult(problem, submission, services.languages.get(submission.language), 'JE', cause);
    }
    observer?.advanced(left, true);
    observer?.judged(result);
    return result;
  };

  const results = new Array<Result>(submissions.length);
  const limit = pLimit(IN_FLIGHT_PER_SLOT * services.slots.count);
  const judged = limit.map(startingOrder(services, submissions), async (index) => {
    results[index] = await judge(submissions[index]);
  });
  judged.catch((error: unknown) => error instanceof InputError || limit.clearQueue());
  await opened;
  await judged;
  return results;
}
