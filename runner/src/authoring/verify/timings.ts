/** How long a problem's own solutions take, found by running some again under a higher limit. */
import { localJudge } from '../../judge/judge.ts';
import { distinctGroups, plainGroup, runKey } from '../../judge/time/groups.ts';
import { type JurySolution, RUN_FAILURES } from '../../model/jury.ts';
import type { Allowance } from '../../model/limits.ts';
import type { CaseSupply, PreparedCase, PreparedProblem } from '../../model/prepared.ts';
import type { Group } from '../../model/problem.ts';
import { type CaseResult, type Result, usedTimeMs } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { baseLimit } from '../../model/time-limit.ts';
import { isFailure, type Verdict } from '../../model/verdict.ts';
import type { Services } from '../../programs/services.ts';
import { allowanceFor } from '../../programs/solution.ts';

/** How far past the limit a right solution that broke it may run, to show what it needs. */
const PATIENCE = 4;

/** A solution's worst case. */
export interface WorstCase {
  path: string;
  /** Set where it is to be too slow in this group, whatever it does in others. */
  group?: string;
  ms: number;
  limitMs: number;
  /** It was stopped, so it would have taken longer still. */
  stopped: boolean;
  allowance: Allowance;
}

export const shareOf = ({ ms, limitMs }: WorstCase): number => ms / limitMs;

type Cases = Group<PreparedCase>;

/** Groups in some case of which a solution should be too slow, or fail in another of the allowed ways. */
interface Place {
  groups: Cases[];
  allowed: Verdict[];
  name?: string;
}

/** Finds the worst times of one solution that has been judged. */
export class SolutionTimer {
  private readonly services: Services;
  private readonly supply: CaseSupply;
  private readonly problem: PreparedProblem;
  private readonly submission: Submission;
  private readonly result: Result;
  private readonly fresh?: boolean;

  constructor(
    services: Services,
    [supply, problem]: [CaseSupply, PreparedProblem],
    [submission, result]: [Submission, Result],
    fresh?: boolean,
  ) {
    this.services = services;
    this.supply = supply;
    this.problem = problem;
    this.submission = submission;
    this.result = result;
    this.fresh = fresh;
  }

  private limitsIn(name: string): Pick<WorstCase, 'limitMs' | 'allowance'> {
    const { services, problem, result } = this;
    const at = problem.groups.findIndex((group) => group.name === name);
    const allowance = allowanceFor(problem, services.languages.get(result.language), problem.groups[at].sanitize);
    return { limitMs: result.groups[at].limits.timeMs, allowance };
  }

  private casesIn({ name }: Cases): CaseResult[] {
    return this.result.cases.filter(({ group }) => group === name);
  }

  /** `factor` is how many times the limit they ran under. */
  private worstOf(cases: CaseResult[], factor: number): WorstCase[] {
    const all = cases.map((item): WorstCase => {
      const limits = this.limitsIn(item.group);
      const stopped = item.verdict === 'TLE';
      const ms = Math.max(usedTimeMs(item) ?? 0, stopped ? factor * limits.limitMs : 0);
      return { path: this.result.path, ms, stopped, ...limits };
    });
    return all.sort((a, b) => shareOf(b) - shareOf(a)).slice(0, 1);
  }

  /** The cases of these groups that may take longer than the limit, the likeliest first. */
  private suspects(groups: Cases[]): Cases[] {
    return distinctGroups(
      groups.map((group) => {
        const outcomes = this.casesIn(group);
        const [slow, untried] = ['TLE', 'SKIP'].map((wanted) =>
          group.cases
            .filter((_, at) => outcomes[at].verdict === wanted)
            .sort((a, b) => b.given.input.size - a.given.input.size),
        );
        return plainGroup(group, [...slow, ...untried]);
      }),
    );
  }

  /** Runs the cases under a multiple of the limit, until one fails. */
  private async rerun(groups: Cases[], factor: number): Promise<CaseResult[]> {
    if (groups.length === 0) return [];
    const raised = groups.map((group) => {
      const { limitMs, allowance } = this.limitsIn(group.name);
      return { ...group, limits: { ...group.limits, timeMs: baseLimit(factor * limitMs, allowance) } };
    });
    const supply = async (): Promise<PreparedProblem> => ({ ...(await this.supply()), groups: raised });
    const options = { failFast: true, fresh: this.fresh };
    return (await localJudge(this.services).judge(await supply(), supply, this.submission, options)).cases;
  }

  private slowGroups(): Cases[] {
    return this.problem.groups.filter((group) => this.casesIn(group).some(({ verdict }) => verdict === 'TLE'));
  }

  /** The worst case of a solution that should be in time everywhere. */
  async asRight(): Promise<WorstCase[]> {
    const passed = this.result.cases.filter(({ verdict }) => verdict === 'AC');
    const again = await this.rerun(this.suspects(this.slowGroups()), PATIENCE);
    return this.worstOf([...passed, ...again], PATIENCE);
  }

  /** A solution that also fails in another allowed way has no worst case here, since no limit would change its verdict. */
  private slowIn(groups: Cases[], again: CaseResult[], allowed: Verdict[], factor: number): WorstCase[] {
    const first = groups.flatMap((group) => this.casesIn(group)).filter(({ verdict }) => verdict !== 'TLE');
    const cases = [...first, ...again];
    if (cases.some(({ verdict }) => verdict === 'JE')) return [];
    const worst = this.worstOf(cases, factor);
    const failsAnyway = cases.some(
      ({ verdict }) => verdict !== 'TLE' && isFailure(verdict) && allowed.includes(verdict),
    );
    return failsAnyway && !worst[0].stopped ? [] : worst;
  }

  private places({ expected, groups: byGroup = {}, score, partial, rules = [] }: JurySolution): Place[] {
    const [{ groups: all }, slow] = [this.problem, this.slowGroups()];
    const place = (groups: Cases[], allowed: Verdict[], name?: string): Place[] => {
      const isPassed = groups.every((group) => this.casesIn(group).every(({ verdict }) => verdict === 'AC'));
      const isDue = groups.some((group) => slow.includes(group)) || (isPassed && allowed.length === 1);
      return isDue && allowed.includes('TLE') && !allowed.includes('AC') ? [{ groups, allowed, name }] : [];
    };
    const isScored = partial || score !== undefined;
    const ofGroups = all.flatMap((group) => {
      if (Object.hasOwn(byGroup, group.name)) return place([group], byGroup[group.name], group.name);
      return isScored && group.points > 0 ? place([group], RUN_FAILURES, group.name) : [];
    });
    const ofRules = rules.flatMap(({ in: names, required = [] }) => {
      const groups = all.filter(({ name }) => !names || names.some((one) => `${one}/`.startsWith(`${name}/`)));
      return place(groups, required, names && groups.map(({ name }) => name).join(', '));
    });
    const named = [...ofGroups, ...ofRules];
    return named.length > 0 ? named : place(all, expected);
  }

  /** Its worst case in each place where it should be too slow. A case that is slow enough settles every place that has it. */
  async asSlow(jury: JurySolution, factor: number): Promise<WorstCase[]> {
    const found: WorstCase[] = [];
    const tooSlow = new Set<string>();
    const slow = this.slowGroups();
    for (const { groups, allowed, name } of this.places(jury)) {
      if (groups.some((group) => group.cases.some((item) => tooSlow.has(runKey(group, item))))) continue;
      // Later groups tend to have the larger cases.
      const suspects = this.suspects(groups.filter((group) => slow.includes(group))).reverse();
      const again = await this.rerun(suspects, factor);
      const keys = suspects.flatMap((group) => group.cases.map((item) => runKey(group, item)));
      for (const [at, { verdict }] of again.entries()) if (verdict === 'TLE') tooSlow.add(keys[at]);
      found.push(...this.slowIn(groups, again, allowed, factor).map((worst) => ({ ...worst, group: name })));
    }
    return found;
  }
}
