/** Who gets a search for a counterexample. The search itself is loaded only when someone does. */
import pLimit from 'p-limit';
import type { Problem } from '../../model/problem.ts';
import { isVisible } from '../../model/redact.ts';
import type { Result } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { isFailure } from '../../model/verdict.ts';
import type { Services } from '../../programs/services.ts';
import { memo } from '../../storage/memo.ts';
import type { CounterexampleFinder } from './finder.ts';

export interface CounterexampleOptions {
  /** In place of each problem's `feedback.counterexample`. */
  counterexamples?: boolean;
  fresh?: boolean;
  warn?(text: string): void;
}

export function failsOnlyHiddenCases({ reference, verdict, groups, cases }: Result): boolean {
  if (reference || verdict === 'JE' || verdict === 'CE') return false;
  const open = new Set(groups.filter((group) => group.public).map(({ name }) => name));
  const failed = cases.filter((item) => isFailure(item.verdict));
  return failed.length > 0 && !failed.some((item) => isVisible(item, open.has(item.group)));
}

export function isOnlySlow({ cases }: Result): boolean {
  return cases.every(({ verdict }) => !isFailure(verdict) || verdict === 'TLE' || verdict === 'MLE');
}

/** The results are in the order of the submissions. Nothing but `counterexample` and `searchNote` is added to them. */
export async function withCounterexamples(
  services: Services,
  problems: Problem[],
  submissions: Submission[],
  results: Result[],
  { counterexamples, fresh, warn }: CounterexampleOptions,
): Promise<Result[]> {
  const wanted = results.flatMap((result, at) => {
    const problem = problems.find(({ id }) => id === result.problem) as Problem;
    const isAsked = counterexamples ?? problem.feedback?.counterexample;
    return isAsked && failsOnlyHiddenCases(result) ? [{ problem, at }] : [];
  });
  if (wanted.length === 0) return results;
  const { CounterexampleFinder: Finder } = await import('./finder.ts');
  const finders = new Map<Problem, CounterexampleFinder>();
  const all = [...results];
  // A search runs one program at a time, and often waits for an answer that another has asked for.
  await pLimit(2 * services.slots.count).map(wanted, async ({ problem, at }) => {
    const finder = memo(finders, problem, () => new Finder(services, problem, warn));
    all[at] = { ...results[at], ...(await finder.find(submissions[at], { isSlow: isOnlySlow(results[at]), fresh })) };
  });
  return all;
}
