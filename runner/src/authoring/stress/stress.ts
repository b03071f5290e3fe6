import type { Problem } from '../../model/problem.ts';
import type { Submission } from '../../model/submission.ts';
import type { Services } from '../../programs/services.ts';
import { type FailingCase, SHRINKABLE, StressRunner, sizeOf } from './runner.ts';
import type { Schedule } from './schedule.ts';
import { type Budget, type Progress, search } from './search.ts';
import { shrink } from './shrink.ts';

export interface StressTest extends Budget {
  problem: Problem;
  submission: Submission;
  schedule: Schedule;
  referenceMayBeSlow: boolean;
}

/** What the search met first, and what that shrank to. */
export interface StressFailure {
  first: FailingCase;
  last: FailingCase;
}

/** Searches and shrinks, keeping `progress` up to date. If the cache is deleted, it starts again from the same seed. */
export function runStressTest(
  services: Services,
  test: StressTest,
  progress: Progress,
): Promise<StressFailure | undefined> {
  const jobs = services.slots.count;
  return services.cache.retryOnLoss(async () => {
    Object.assign(progress, { runs: 0, uncompared: 0, smallestBytes: undefined });
    const stressRunner = await StressRunner.open(services, test.problem, test.submission, test.referenceMayBeSlow);
    const first = await search(stressRunner, test.schedule, test, 2 * jobs, progress);
    if (!first || !SHRINKABLE.includes(first.outcome.verdict)) return first && { first, last: first };
    const note = ({ made }: FailingCase): void => {
      progress.smallestBytes = sizeOf(made);
    };
    note(first);
    return { first, last: await shrink(stressRunner, first, jobs, note) };
  });
}
