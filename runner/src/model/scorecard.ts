import { JudgeError } from './errors.ts';
import type { Group } from './problem.ts';
import type { CaseResult, Outcome, Secrecy } from './report.ts';
import { roundScore, sumScores, totalWeight } from './scoring.ts';
import { type Grader, gradeStep, groupsIn, type Step, stoppedBy, type Walk } from './steps.ts';
import { isFailure, type Verdict } from './verdict.ts';

type Traits = Secrecy & { weight?: number };
type NamedGroup = Group<Traits & { name: string }>;

export interface Tally {
  cases: CaseResult[];
  /** Not rounded, so that a total is rounded only once. Null where a case got `JE`. */
  groupScores: (number | null)[];
  /** The first group whose steps ended in a failure. Through a grader they can, though every case passed. */
  rejected?: { group: string; verdict: Verdict };
  /** What the problem's `ruledVerdict` steps gave. */
  ruled?: Verdict;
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
  /** For each group, the steps that score its cases, and the position from which those are known to stop. */
  private readonly steps: (Step | undefined)[];
  private readonly firstStopped: number[];

  constructor(groups: NamedGroup[], failFast: boolean) {
    this.groups = groups;
    this.failFast = failFast;
    this.recorded = groups.map(({ cases }) => new Array(cases.length));
    this.firstFailure = groups.map(() => Infinity);
    this.firstZero = groups.map(() => Infinity);
    this.firstStopped = groups.map(() => Infinity);
    const steps = groups.flatMap(({ scoring }) => (typeof scoring === 'string' ? [] : scoring));
    this.steps = groups.map(({ name }) => steps.find((step) => groupsIn(step).includes(name)));
  }

  private placeOf(group: string): number {
    return this.groups.findIndex(({ name }) => name === group);
  }

  private stop(group: string, index: number): void {
    const at = this.placeOf(group);
    if (index < this.groups[at].cases.length) this.firstStopped[at] = Math.min(this.firstStopped[at], index);
  }

  record(group: number, index: number, outcome: Outcome, reused: boolean): CaseResult {
    const { name, cases } = this.groups[group];
    const result = { group: name, name: cases[index].name, ...outcome, reused, ...traitsOf(cases[index]) };
    this.recorded[group][index] = result;
    if (outcome.verdict === 'AC') return result;
    this.firstFailure[group] = Math.min(this.firstFailure[group], index);
    if (!outcome.score) this.firstZero[group] = Math.min(this.firstZero[group], index);
    const stopped = this.steps[group] && stoppedBy(this.steps[group], name);
    if (stopped?.rest) this.stop(name, index + 1);
    for (const later of stopped?.later ?? []) this.stop(later, 0);
    return result;
  }

  /** Whether what is known so far shows that a serial run would skip this case. Once true, it stays true. */
  skips(group: number, index: number): boolean {
    if (this.firstStopped[group] <= index) return true;
    if (this.groups[group].scoring === 'all' && this.firstZero[group] < index) return true;
    if (
      this.failFast &&
      this.firstFailure.some((at, other) => (other < group ? at < Infinity : other === group && at < index))
    ) {
      return true;
    }
    return this.groups[group].needs.some((name) => {
      const needed = this.placeOf(name);
      return Math.min(this.firstFailure[needed], this.firstStopped[needed]) < Infinity || this.skips(needed, 0);
    });
  }

  private casesAt(at: number): CaseResult[] {
    const { name: group, cases } = this.groups[at];
    return cases.map(
      (item, index): CaseResult =>
        (this.skips(at, index) ? undefined : this.recorded[at][index]) ?? {
          group,
          name: item.name,
          verdict: 'SKIP',
          score: 0,
          cpuMs: 0,
          wallMs: 0,
          memoryKb: 0,
          reused: false,
          ...traitsOf(item),
        },
    );
  }

  /** A group that is scored by steps has 0 here, until `graded` has taken them. */
  tally(): Tally {
    const byGroup = this.groups.map((_, at) => this.casesAt(at));
    return { cases: byGroup.flat(), groupScores: byGroup.map((cases, at) => scoreGroup(this.groups[at], cases)) };
  }

  private readonly gradesOf: Walk['casesOf'] = (group) => {
    const at = this.placeOf(group);
    const isRaw = this.groups[at].checking?.fullScore === 'unbounded';
    return this.casesAt(at).map(({ verdict, score, rawScore }) => ({
      verdict,
      score: score ?? 0,
      rawScore: isRaw ? rawScore : undefined,
    }));
  };

  /** The tally with all steps taken, once every case that is not skipped has been recorded. */
  async graded(grader: Grader, verdictStep?: Step): Promise<Tally> {
    const casesRun: Walk['casesOf'] = (group) => this.gradesOf(group).filter(({ verdict }) => verdict !== 'SKIP');
    const scores = new Map<number, number | null>();
    let rejected: Tally['rejected'];
    for (const [at, { name, points, scoring }] of this.groups.entries()) {
      if (typeof scoring === 'string' || groupsIn(scoring).flatMap(casesRun).length === 0) continue;
      const walk = { casesOf: this.gradesOf, grader, onStop: this.stop.bind(this) };
      const { verdict = 'SKIP', score = 0 } = (await gradeStep(scoring, walk)) ?? {};
      // Checkers and graders print rounded figures, whose sum can be a hair too high.
      if (score > points + 1e-4)
        throw new JudgeError(`the group "${name}" scored ${roundScore(score)}, but has only ${points} points`);
      scores.set(at, verdict === 'JE' ? null : Math.min(score, points));
      if (isFailure(verdict)) rejected ??= { group: name, verdict };
    }
    // A trial, or a run of one case, has only some of the groups.
    const isWhole = verdictStep && groupsIn(verdictStep).every((name) => this.placeOf(name) >= 0);
    const ruled = isWhole ? (await gradeStep(verdictStep, { casesOf: casesRun, grader }))?.verdict : undefined;
    const { cases, groupScores } = this.tally();
    for (const [at, score] of scores) groupScores[at] = score;
    return { cases, groupScores, rejected, ruled };
  }
}

function scoreGroup({ points, scoring }: NamedGroup, cases: CaseResult[]): number | null {
  const sum = sumScores(cases.map(({ score, weight = 1 }) => score && score * weight));
  if (sum === null) return null;
  if (typeof scoring !== 'string') return 0;
  if (scoring === 'each') return sum && (points * sum) / totalWeight(cases);
  return points * cases.reduce((lowest, { score }) => Math.min(lowest, score ?? 0), 1);
}
