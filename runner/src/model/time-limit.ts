/** A time limit that comes from the times of a problem's right solutions. */
import type { Allowance, Limits } from './limits.ts';
import { formatTime } from './units.ts';

/** How far a time limit lies from the problem's own solutions. */
export interface TimeRule {
  /** The limit is at least this many times the slowest right solution's time. */
  factor: number;
  /** An automatic limit is a multiple of this. */
  stepMs: number;
  /** A solution that is too slow should take at least this many times the limit. */
  slowFactor: number;
}

/** Stands in for an automatic limit until that is known. A right solution that takes longer is taken never to end. */
export const MEASURING_MS = 30_000;
const HIGHEST_MS = 300_000;

/** One solution's time on one case. Records of these outlast releases, so fields are only ever added. */
export interface Timing {
  path: string;
  case: string;
  ms: number;
  allowance: Pick<Allowance, 'timeFactor' | 'extraTimeMs'>;
}

export interface Measurement {
  /** Each right solution's slowest case, under each allowance that it had. */
  timings: Timing[];
  /** Why any other right solution did not count. */
  leftOut: string[];
}

export interface AutoTime extends Measurement {
  timeMs: number;
}

/** The problem's own limit at which a solution would get this much time. */
export function baseLimit(ms: number, { timeFactor, extraTimeMs }: Timing['allowance']): number {
  return (ms - extraTimeMs) / timeFactor;
}

/** The timing that needs the highest limit. */
export function decidingTiming<T extends Timing>(timings: T[], { factor }: TimeRule): T {
  const need = ({ ms, allowance }: Timing): number => baseLimit(ms * factor, allowance);
  return timings.reduce((worst, timing) => (need(timing) > need(worst) ? timing : worst));
}

export function limitBy(rule: TimeRule, timings: Timing[]): number {
  const { ms, allowance } = decidingTiming(timings, rule);
  // 1.1 × 1000 is a little over 1100 in floating point.
  const steps = Math.ceil(baseLimit(ms * rule.factor, allowance) / rule.stepMs - 1e-9);
  return Math.min(HIGHEST_MS, Math.max(1, steps) * rule.stepMs);
}

export function explainLimit(rule: TimeRule, { timings }: Measurement): string {
  const slowest = decidingTiming(timings, rule);
  const { timeFactor, extraTimeMs } = slowest.allowance;
  const less = timeFactor === 1 && extraTimeMs === 0 ? '' : ', less its allowance';
  return `${rule.factor} × the ${formatTime(slowest.ms)} of ${slowest.path}${less}, rounded up to a multiple of ${formatTime(rule.stepMs)}`;
}

/** The problem with this time in place of every automatic limit. */
export function withTimeLimit<Problem extends { limits: Limits; groups: { limits: Limits }[] }>(
  problem: Problem,
  timeMs: number,
): Problem {
  if (!problem.limits.auto) return problem;
  const settled = ({ auto, ...limits }: Limits): Limits => (auto ? { ...limits, timeMs } : limits);
  return {
    ...problem,
    limits: settled(problem.limits),
    groups: problem.groups.map((group) => ({ ...group, limits: settled(group.limits) })),
  };
}
