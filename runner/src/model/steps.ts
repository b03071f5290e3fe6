/** Scoring that `each` and `all` cannot say: a tree of steps, each of which folds its parts into a verdict and a score. */
import type { Verdict } from './verdict.ts';

export const FOLDS = ['sum', 'avg', 'min', 'max'] as const;
export const VERDICT_RULES = ['first', 'worst', 'always'] as const;

export interface Step {
  /** In judging order. A group's name stands for each of its cases. */
  of: (string | Step)[];
  /** Default: sum. */
  score?: (typeof FOLDS)[number];
  /** Which failure it takes from its parts. Default: first. */
  verdict?: (typeof VERDICT_RULES)[number];
  /** One accepted part is enough for it to be accepted. */
  any?: boolean;
  /** The arguments of the problem's grader, which then decides in place of the three above. */
  grader?: string[];
  /** What comes after a part that fails is not run. */
  stop?: boolean;
  /** What each of its own cases earns if it passes, and if it fails. Default: 1 and 0. */
  pass?: number;
  fail?: number;
  /** Where lower is better: it earns this less its score, and nothing unless it is accepted. */
  subtractFrom?: number;
}

export interface Grade {
  verdict: Verdict;
  score: number;
}

export type Grader = (words: string[], parts: Grade[]) => Promise<Grade>;

export const FOLD: Record<(typeof FOLDS)[number], (scores: number[]) => number> = {
  sum: (scores) => scores.reduce((sum, score) => sum + score, 0),
  avg: (scores) => FOLD.sum(scores) / scores.length,
  min: (scores) => scores.reduce((a, b) => Math.min(a, b)),
  max: (scores) => scores.reduce((a, b) => Math.max(a, b)),
};

const WORST_FIRST: Verdict[] = ['RE', 'MLE', 'TLE', 'OLE', 'WA'];

export function groupsIn(part: string | Step): string[] {
  return typeof part === 'string' ? [part] : part.of.flatMap(groupsIn);
}

export function stepsIn(part: string | Step): Step[] {
  return typeof part === 'string' ? [] : [part, ...part.of.flatMap(stepsIn)];
}

/** Whether it is sure to fail when one of its parts does. */
export function isStrict({ verdict, any, grader }: Omit<Step, 'of'>): boolean {
  return verdict !== 'always' && !any && !grader;
}

function verdictBy({ verdict: rule, any }: Step, parts: Grade[]): Verdict {
  const failures: Verdict[] = parts.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'AC');
  if (rule === 'always' || failures.length === 0 || (any && failures.length < parts.length)) return 'AC';
  return (rule === 'worst' && WORST_FIRST.find((verdict) => failures.includes(verdict))) || failures[0];
}

export interface Walk {
  /** A group's cases. `rawScore` is a checker's own figure, where that is what counts. */
  casesOf(group: string): (Grade & { rawScore?: number })[];
  grader: Grader;
  /** Told that a group's cases from this one on are not reached. */
  onStop?(group: string, index: number): void;
}

/** Undefined if it has no cases. */
export async function gradeStep(step: Step, walk: Walk): Promise<Grade | undefined> {
  const { stop, pass = 1, fail = 0, grader, subtractFrom } = step;
  const parts: Grade[] = [];
  const isStopped = (): boolean => Boolean(stop) && parts.length > 0 && parts[parts.length - 1].verdict !== 'AC';
  for (const part of step.of) {
    if (isStopped()) for (const group of groupsIn(part)) walk.onStop?.(group, 0);
    else if (typeof part !== 'string') {
      const grade = await gradeStep(part, walk);
      if (grade) parts.push(grade);
    } else
      for (const [index, { verdict, score, rawScore }] of walk.casesOf(part).entries()) {
        const isFailed = verdict !== 'AC' && verdict !== 'SKIP' && score === 0;
        parts.push({ verdict, score: rawScore ?? (isFailed ? fail : pass * score) });
        if (!isStopped()) continue;
        walk.onStop?.(part, index + 1);
        break;
      }
  }
  if (parts.length === 0) return undefined;
  if (parts.some(({ verdict }) => verdict === 'JE')) return { verdict: 'JE', score: 0 };
  const { verdict, score } = grader
    ? await walk.grader(grader, parts)
    : { verdict: verdictBy(step, parts), score: FOLD[step.score ?? 'sum'](parts.map((part) => part.score)) };
  return { verdict, score: subtractFrom === undefined ? score : verdict === 'AC' ? subtractFrom - score : 0 };
}

/**
 * What a failing case of `group` is sure to stop, whatever a grader will say: perhaps the rest of that group, and some
 * later groups. `fails` is whether the step itself is then sure to fail.
 */
export function stoppedBy(step: Step, group: string): { rest: boolean; later: string[]; fails: boolean } {
  const at = step.of.findIndex((part) => groupsIn(part).includes(group));
  const part = step.of[at];
  const inner =
    typeof part === 'string' ? { rest: Boolean(step.stop), later: [], fails: true } : stoppedBy(part, group);
  const after = inner.fails && step.stop ? step.of.slice(at + 1).flatMap(groupsIn) : [];
  return { rest: inner.rest, later: [...inner.later, ...after], fails: inner.fails && isStrict(step) };
}
