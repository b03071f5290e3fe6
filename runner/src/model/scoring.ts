import type { Group } from './problem.ts';
import { type CaseResult, caseId, type Outcome, type Secrecy } from './report.ts';
import { isFailure, type Verdict } from './verdict.ts';

type Traits = Secrecy & { weight?: number };
type NamedGroup = Group<Traits & { name: string }>;

export interface Tally {
  cases: CaseResult[];
  /** Not rounded, so that a total is rounded only once. Null where a case got `JE`. */
  groupScores: (number | null)[];
}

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

/** Where no group is given points, each has its cases' share of the whole. */
export function defaultPoints(groups: { name: string; cases: { weight?: number }[] }[]): number[] {
  const weights = groups.map(({ name, cases }) => (name === SAMPLES && groups.length > 1 ? 0 : totalWeight(cases)));
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => (DEFAULT_POINTS * weight) / (whole || 1));
}

export function totalWeight(cases: { weight?: number }[]): number {
  return cases.reduce((sum, { weight = 1 }) => sum + weight, 0);
}

function traitsOf({ weight, visibility, hiddenName }: Traits): Traits {
  return {
    ...(weight !== undefined && { weight }),
    ...(visibility && { visibility }),
    ...(hiddenName && { hiddenName }),
  };
}

/** Collects outcomes in any order, and scores them as a serial run would have. */
export class Scorecard {
  private readonly groups: NamedGroup[];
  private readonly failFast: boolean;
  private readonly recorded: (CaseResult | undefined)[][];
  /** For each group, the position of its first failing case, and of its first that scored nothing. */
  private readonly firstFailure: number[];
  private readonly firstZero: number[];

  constructor(groups: NamedGroup[], failFast: boolean) {
    this.groups = groups;
    this.failFast = failFast;
    this.recorded = groups.map(({ cases }) => new Array(cases.length));
    this.firstFailure = groups.map(() => Infinity);
    this.firstZero = groups.map(() => Infinity);
  }

  record(group: number, index: number, outcome: Outcome, reused: boolean): CaseResult {
    const { name, cases } = this.groups[group];
    const result = { group: name, name: cases[index].name, ...outcome, reused, ...traitsOf(cases[index]) };
    this.recorded[group][index] = result;
    if (outcome.verdict === 'AC') return result;
    this.firstFailure[group] = Math.min(this.firstFailure[group], index);
    if (!outcome.score) this.firstZero[group] = Math.min(this.firstZero[group], index);
    return result;
  }

  /** Whether what is known so far shows that a serial run would skip this case. Once true, it stays true. */
  skips(group: number, index: number): boolean {
    if (this.groups[group].scoring === 'all' && this.firstZero[group] < index) return true;
    if (
      this.failFast &&
      this.firstFailure.some((at, other) => (other < group ? at < Infinity : other === group && at < index))
    ) {
      return true;
    }
    return this.groups[group].needs.some((name) => {
      const needed = this.groups.findIndex((other) => other.name === name);
      return this.firstFailure[needed] < Infinity || this.skips(needed, 0);
    });
  }

  tally(): Tally {
    const byGroup = this.groups.map((group, at) =>
      group.cases.map((item, index): CaseResult => {
        const result = this.skips(at, index) ? undefined : this.recorded[at][index];
        return (
          result ?? {
            group: group.name,
            name: item.name,
            verdict: 'SKIP',
            score: 0,
            cpuMs: 0,
            wallMs: 0,
            memoryKb: 0,
            reused: false,
            ...traitsOf(item),
          }
        );
      }),
    );
    return { cases: byGroup.flat(), groupScores: byGroup.map((cases, at) => scoreGroup(this.groups[at], cases)) };
  }
}

function scoreGroup({ points, scoring }: NamedGroup, cases: CaseResult[]): number | null {
  const sum = sumScores(cases.map(({ score, weight = 1 }) => score && score * weight));
  if (sum === null) return null;
  if (scoring === 'each') return sum && (points * sum) / totalWeight(cases);
  return points * cases.reduce((lowest, { score }) => Math.min(lowest, score ?? 0), 1);
}
