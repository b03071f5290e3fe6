/** Finds inputs on which solutions fail that pass all of a problem's cases. */
import { CasePreparer } from '../../cases/prepare.ts';
import type { OpenProblem } from '../../judge/open-problem.ts';
import type { Given } from '../../model/case.ts';
import { mapLeaves } from '../../model/case.ts';
import { isFault, JudgeError } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import type { Problem } from '../../model/problem.ts';
import type { Counterexample } from '../../model/report.ts';
import { CompileError, type Submission } from '../../model/submission.ts';
import type { Services } from '../../programs/services.ts';
import { hashOfData } from '../../storage/content.ts';
import { type Data, discardAll, excerpt, isData } from '../../storage/data.ts';
import { hashOf } from '../../storage/hash.ts';
import { problemSolution } from '../../submissions/single-solution.ts';
import { type FailingCase, SHRINKABLE, StressRunner } from '../stress/runner.ts';
import type { Draft } from '../stress/schedule.ts';
import { shrink } from '../stress/shrink.ts';
import { CaseJudge, withinTime } from './case-judge.ts';
import type { FreshCase } from './fresh-cases.ts';

export interface Search {
  problem: Problem;
  open: OpenProblem;
  cases: FreshCase[];
  /** A time that is ample for every solution here, so that one which loops can be stopped early. */
  ampleMs?: number;
  fresh?: boolean;
}

/** A failure that is confirmed, the fault that stopped the search, or nothing. */
export type Exposure = FailingCase | JudgeError | undefined;

type Packed = { base64: string };

/** A solution that is merely near a limit passes under these. */
function doubled(limits: Limits): Limits {
  return { ...limits, timeMs: 2 * limits.timeMs, memoryKb: 2 * limits.memoryKb };
}

function asFault(error: unknown): JudgeError {
  if (error instanceof CompileError) return new JudgeError(error.message);
  if (isFault(error)) return error;
  throw error;
}

async function firstFailing(judge: CaseJudge, { cases, ampleMs = Infinity }: Search): Promise<FreshCase | undefined> {
  for (const fresh of cases) {
    const fails = async (adjust: (limits: Limits) => Limits): Promise<boolean> =>
      (await judge.verdictOn(fresh.item, fresh.draft.group.limits, adjust)) !== 'AC';
    if ((await fails(withinTime(ampleMs))) && (await fails(doubled))) return fresh;
  }
  return undefined;
}

/** Runs the solution on the case once more, and shrinks what it fails on. */
async function shrunk(
  services: Services,
  runner: StressRunner,
  draft: Draft,
  ampleMs = Infinity,
): Promise<FailingCase | undefined> {
  const { given } = await runner.generate(draft);
  const { failure } = await runner.judge(draft, given).finally(() => discardAll(given));
  if (!failure || !SHRINKABLE.includes(failure.outcome.verdict)) return failure;
  const group = { ...draft.group, limits: withinTime(ampleMs)(draft.group.limits) };
  const last = await shrink(runner, { ...failure, draft: { ...draft, group } }, services.slots.count, () => {});
  return (await runner.judge({ ...last.draft, group: draft.group }, last.made)).failure ?? failure;
}

async function failureOf(
  services: Services,
  { problem, open, ampleMs, fresh }: Search,
  [submission, judge]: [Submission, CaseJudge],
  { draft, item }: FreshCase,
  earlier: FailingCase[],
): Promise<FailingCase | undefined> {
  const runner = await StressRunner.open(services, problem, submission, false);
  // Solutions with one mistake share one input, which saves shrinking and adds fewer cases.
  for (const other of earlier) {
    const again = async (): Promise<FailingCase | undefined> => (await runner.judge(other.draft, other.made)).failure;
    const failure = await again();
    if (failure && SHRINKABLE.includes(failure.outcome.verdict) && (await again())) return failure;
  }
  const { tools } = new CasePreparer(services, problem);
  const key = hashOf(
    'exposed',
    (await judge.plan(item.sanitize)).solution.key,
    [open.keyOf(item), draft.recipe, draft.values, draft.seed, draft.group.limits, problem.allowances],
    [await tools.generatorKey(draft.recipe), await tools.validatorsKey(draft.group)],
    problem.reference && (await tools.reference.plan()).key,
  );
  const kept = fresh ? undefined : services.cache.readJson<{ values: number[]; rest: object }>('results', key);
  if (kept) {
    const isPacked = (part: object): part is Packed => 'base64' in part && typeof part.base64 === 'string';
    const rest = mapLeaves(kept.rest, isPacked, ({ base64 }: Packed) => Buffer.from(base64, 'base64'));
    return { ...(rest as FailingCase), draft: { ...draft, values: kept.values } };
  }
  const failure = await services.cache.retryOnLoss(() => shrunk(services, runner, draft, ampleMs));
  if (!failure) return undefined;
  await mustPassReference(services, problem, failure.draft, failure.made);
  const { draft: last, ...rest } = failure;
  const packed = mapLeaves(rest, isData, (data: Data): Packed => ({ base64: (data as Buffer).toString('base64') }));
  if (isShrunk(failure)) services.cache.writeJson('results', key, { values: last.values, rest: packed });
  return failure;
}

function isShrunk({ outcome }: FailingCase): boolean {
  return SHRINKABLE.includes(outcome.verdict);
}

/** A checker that rejects the reference too shows nothing about another solution. */
async function mustPassReference(
  services: Services,
  problem: Problem,
  draft: Draft,
  made: Given<Buffer>,
): Promise<void> {
  if (!problem.reference) return;
  const reference = problemSolution(problem, problem.reference, services.languages);
  const { outcome } = await (await StressRunner.open(services, problem, reference, false)).judge(draft, made);
  if (outcome.verdict !== 'AC')
    throw new JudgeError(`the reference itself got ${outcome.verdict} on a generated input: ${outcome.message}`);
}

/** What was found for each solution. It is the same at any number of jobs. */
export async function expose(services: Services, search: Search, submissions: Submission[]): Promise<Exposure[]> {
  const leads: ({ judge: CaseJudge; first?: FreshCase } | JudgeError)[] = [];
  await services.slots.each(submissions, async (submission, at) => {
    leads[at] = await services.cache
      .retryOnLoss(async () => {
        const judge = new CaseJudge(services, search.open, submission.read(), search.fresh);
        return { judge, first: await firstFailing(judge, search) };
      })
      .catch(asFault);
    if ('judge' in leads[at]) await leads[at].judge.storeFailures();
  });
  const distinct = new Map<string, FailingCase>();
  const exposures: Exposure[] = [];
  for (const [at, lead] of leads.entries()) {
    const earlier = [...distinct.values()].filter(isShrunk);
    const found =
      lead instanceof JudgeError
        ? lead
        : lead.first &&
          (await failureOf(services, search, [submissions[at], lead.judge], lead.first, earlier).catch(asFault));
    if (isExposed(found)) distinct.set(hashOfData(found.made), found);
    exposures.push(found);
  }
  return exposures;
}

export function isExposed(exposure: Exposure): exposure is FailingCase {
  return exposure !== undefined && !(exposure instanceof JudgeError);
}

export function withExcerpts({ outcome, expected, actual }: FailingCase): Counterexample {
  return {
    ...outcome,
    input: outcome.input ?? '',
    expected: outcome.expected ?? excerpt(expected),
    actual: outcome.actual ?? excerpt(actual),
  };
}
