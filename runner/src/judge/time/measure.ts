/** Times a problem's right solutions on the cases whose limit is automatic. */
import { languageUnder } from '../../kinds/solution.ts';
import { JudgeError } from '../../model/errors.ts';
import { isUnder } from '../../model/jury.ts';
import type { PreparedCase, PreparedProblem } from '../../model/prepared.ts';
import type { Group } from '../../model/problem.ts';
import { type CaseResult, caseId, type Result, usedTimeMs } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { decidingTiming, limitBy, type Measurement, type TimeRule, type Timing } from '../../model/time-limit.ts';
import type { Services } from '../../programs/services.ts';
import { allowanceFor } from '../../programs/solution.ts';
import { memo } from '../../storage/memo.ts';
import { localJudge } from '../judge.ts';
import { distinctGroups, plainGroup } from './groups.ts';

/** How many of the slowest runs are tried a second time. */
const SECOND_TRIES = 3;

export interface Timed {
  /** From the problem's folder. */
  path: string;
  submission: Submission;
  /** False for a wrong solution that the limit must leave room for all the same. */
  mustPass: boolean;
  /** The groups and cases that it is timed on, where it may be too slow on the others. */
  only?: string[];
}

/** Where none must pass, those that were named to be timed stand for the right ones. */
export function rightAmong(solutions: Timed[]): Timed[] {
  const right = solutions.filter(({ mustPass }) => mustPass);
  return right.length > 0 ? right : solutions;
}

interface TimedRun extends Timing {
  solution: Timed;
  group: Group<PreparedCase>;
  item: PreparedCase;
  isConfirmed?: boolean;
}

/** One run that never ends is enough to wait for. */
function giveUpIfEndless(item?: CaseResult): void {
  if (item?.verdict === 'TLE') throw new JudgeError(`it does not end on ${caseId(item)}`);
}

/** Why its times cannot be trusted. Some packages let a right solution fail a sample. */
function faultOf(
  { cases, message, verdict }: Result,
  { mustPass }: Timed,
  groups: Group<unknown>[],
): string | undefined {
  if (cases.every((item) => item.verdict === 'SKIP'))
    return verdict === 'CE' ? 'it does not compile' : message.split('\n')[0];
  const scored = groups.filter(({ points }) => points > 0).map(({ name }) => name);
  const counts = ({ group }: CaseResult): boolean => scored.length === 0 || scored.includes(group);
  const failed = cases.find((item) => (mustPass ? item.verdict !== 'AC' : item.verdict === 'JE') && counts(item));
  return failed && `it gets ${failed.verdict} on ${caseId(failed)}`;
}

function groupsFor({ groups }: PreparedProblem, { only }: Timed): Group<PreparedCase>[] {
  const narrowed = (group: Group<PreparedCase>): Group<PreparedCase> => ({
    ...group,
    cases: group.cases.filter(({ name }) => isUnder({ in: only }, { group: group.name, name })),
  });
  return distinctGroups(groups.filter(({ limits }) => limits.auto).map(narrowed));
}

function slowestOfEach(runs: TimedRun[]): Timing[] {
  const slowest = new Map<string, Timing>();
  for (const { path, case: id, ms, allowance } of runs.toSorted((a, b) => b.ms - a.ms))
    memo(slowest, JSON.stringify([path, allowance]), () => ({ path, case: id, ms, allowance }));
  return [...slowest.values()];
}

/** Throws a judge error unless some right solution passes. */
export async function measure(
  services: Services,
  problem: PreparedProblem,
  rule: TimeRule,
  solutions: Timed[],
  fresh?: boolean,
): Promise<Measurement> {
  const judge = localJudge(services);
  const judgeOn = (some: Group<PreparedCase>[], { submission }: Timed, again?: boolean): Promise<Result> => {
    const part = { ...problem, groups: some, verdict: undefined };
    return judge.judge(part, async () => part, submission, { fresh: again, onCase: giveUpIfEndless });
  };
  const work = solutions
    .map((solution) => ({ solution, groups: groupsFor(problem, solution) }))
    .filter(({ groups }) => groups.length > 0);
  const results = await Promise.all(work.map(({ solution, groups }) => judgeOn(groups, solution, fresh)));
  const leftOut: string[] = [];
  const runs = work.flatMap(({ solution, groups }, at): TimedRun[] => {
    const { path, submission } = solution;
    const places = groups.flatMap((group) => group.cases.map((item) => ({ group, item })));
    const fault = faultOf(results[at], solution, groups);
    if (fault) leftOut.push(`${path}: ${fault}`);
    const language = languageUnder(problem, submission.language, services.languages);
    return (fault ? [] : results[at].cases).map((outcome, position) => {
      const { timeFactor, extraTimeMs } = allowanceFor(problem, language, places[position].group.sanitize);
      const timing = { path, case: caseId(outcome), ms: usedTimeMs(outcome) ?? 0 };
      return { ...timing, allowance: { timeFactor, extraTimeMs }, solution, ...places[position] };
    });
  });
  const right = rightAmong(solutions);
  if (!runs.some(({ solution }) => right.includes(solution)))
    throw new JudgeError(
      [
        `the time limit of ${problem.id} comes from its right solutions, and none could be timed; mend one, or give the problem a limit`,
        ...leftOut,
      ].join('\n'),
    );

  // A busy machine only ever adds time, so the lower of two times is the truer.
  for (let tries = 0; tries < SECOND_TRIES && limitBy(rule, runs) > rule.stepMs; tries++) {
    const run = decidingTiming(runs, rule);
    if (run.isConfirmed) break;
    const [again] = (await judgeOn([plainGroup(run.group, [run.item])], run.solution, true)).cases;
    if (again.verdict === 'AC') run.ms = Math.min(run.ms, usedTimeMs(again) ?? 0);
    run.isConfirmed = true;
  }
  return { timings: slowestOfEach(runs), leftOut };
}
