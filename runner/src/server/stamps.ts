/** Tells which judgings were made by cases or settings that have changed since. */
import { setTimeout as sleep } from 'node:timers/promises';
import { JudgeError } from '../model/errors.ts';
import type { PreparedProblem, PreparedTool } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import { maxScoreOf } from '../model/scoring.ts';
import { hashOf } from '../storage/hash.ts';
import type { App } from './app.ts';
import type { Attempt } from './store/attempts.ts';

const stamps = new WeakMap<PreparedProblem, string>();

function withoutPlace<T extends object>(tool: T | PreparedTool | undefined): unknown {
  return tool && { ...tool, shown: undefined };
}

/** A hash of what decides a mark. The statement, hints, who sees a case, and the files' times and place are no part of it. */
export function stampOfCases(prepared: PreparedProblem): string {
  const known = stamps.get(prepared);
  if (known) return known;
  const { id, notes, autoTime, groups, checker, interactor, grader, verdict, ...rules } = prepared;
  const stamp = hashOf(
    grader ? { ...rules, grader: withoutPlace(grader) } : rules,
    withoutPlace(checker),
    withoutPlace(interactor),
    groups.map(({ public: isPublic, sample, validators, cases, ...group }) => [
      group,
      cases.map(({ hint, visibility, hiddenName, ...item }) => item),
    ]),
  ).slice(0, 16);
  stamps.set(prepared, stamp);
  return stamp;
}

/** Undefined for a problem that cannot be judged now. */
async function currentStamp({ engines, registry }: App, problem: Problem): Promise<string | undefined> {
  try {
    return stampOfCases(await engines.run((inUse) => registry.supplyOf(problem, inUse)()));
  } catch (error) {
    if (error instanceof JudgeError) return undefined;
    throw error;
  }
}

/**
 * Gives a test of whether an attempt's score comes from other cases or settings than its problem has now. It waits for
 * cases that are being made, but no longer than `patienceMs` if that is given. Where today's cases are not known, those
 * of the problem's newest judging stand for them, so that a mix is still found. A judging without a stamp is outdated
 * only if the points have changed.
 */
export async function outdatedTest(
  app: App,
  problems: Problem[],
  patienceMs?: number,
): Promise<(attempt: Pick<Attempt, 'problem' | 'stamp' | 'score' | 'maxScore'>) => boolean> {
  const timeout = patienceMs === undefined ? [] : [sleep(patienceMs, undefined, { ref: false })];
  const known = problems.map(async (problem) => {
    const current = await Promise.race([currentStamp(app, problem), ...timeout]);
    const stamp = current ?? app.submissions.list({ problem: problem.id, limit: 100 }).find((one) => one.stamp)?.stamp;
    return [problem.id, { stamp, points: maxScoreOf(problem.groups) }] as const;
  });
  const byId = new Map(await Promise.all(known));
  return ({ problem, stamp, score, maxScore }) => {
    const now = byId.get(problem);
    if (!now || score === null) return false;
    return maxScore !== now.points || Boolean(stamp && now.stamp && stamp !== now.stamp);
  };
}
