import type { Group } from './problem.ts';
import { type CaseResult, caseId } from './report.ts';
import { isFailure, type Verdict } from './verdict.ts';

/** Rounds half up to two places, as on paper: 1.005 is a hair lower in binary. */
export function roundScore(score: number): number {
  const hundredths = score * 100;
  // Going through text is slow, and matters only near a half.
  const isClear = Math.abs(hundredths - Math.round(hundredths)) < 0.49 && hundredths > 0 && hundredths < 1e9;
  return Math.round(isClear ? hundredths : Number(hundredths.toPrecision(12))) / 100;
}

export function sumScores(scores: (number | null)[]): number | null {
  return scores.reduce<number | null>((sum, score) => (sum === null || score === null ? null : sum + score), 0);
}

export function totalOf(points: number[]): number {
  return roundScore(points.reduce((sum, some) => sum + some, 0));
}

export function maxScoreOf(groups: Group<unknown>[]): number {
  return totalOf(groups.map(({ points }) => points));
}

/** The case that gives a solution its verdict: the first `JE`, or else the first failure. */
export function decidingCase(cases: CaseResult[]): CaseResult | undefined {
  return cases.find(({ verdict }) => verdict === 'JE') ?? cases.find(({ verdict }) => isFailure(verdict));
}

export function verdictOf(cases: CaseResult[]): Verdict {
  return decidingCase(cases)?.verdict ?? 'AC';
}

export function groupVerdict({ cases }: { cases: CaseResult[] }, group: string): Verdict {
  const judged = cases.filter((item) => item.group === group && item.verdict !== 'SKIP');
  return judged.length > 0 ? verdictOf(judged) : 'SKIP';
}

export function messageOfCases(cases: CaseResult[]): string {
  const deciding = decidingCase(cases);
  return deciding ? `${caseId(deciding)}: ${deciding.message ?? deciding.verdict}` : '';
}

export const SAMPLES = 'samples';
const DEFAULT_POINTS = 100;
/** What a group is out of where nothing bounds its score. */
export const HIGHEST_SCORE = 1e9;

/** Where no group is given points, each has its cases' share of the whole. */
export function defaultPoints(groups: { name: string; cases: { weight?: number }[] }[]): number[] {
  const weights = groups.map(({ name, cases }) => (name === SAMPLES && groups.length > 1 ? 0 : totalWeight(cases)));
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (DEFAULT_POINTS * weight) / (whole || 1));
}

export function totalWeight(cases: { weight?: number }[]): number {
  return cases.reduce((sum, { weight = 1 }) => sum + weight, 0);
}
