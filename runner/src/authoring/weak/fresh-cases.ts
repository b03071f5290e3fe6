/** Generated cases beyond a problem's own. They follow from a fixed seed, and are cached as its own are. */
import { CasePreparer } from '../../cases/prepare.ts';
import { withValues } from '../../cases/ranges.ts';
import type { OpenProblem } from '../../judge/open-problem.ts';
import { hasOnlyCalls, kindOf } from '../../kinds/kinds.ts';
import { leavesOf } from '../../model/case.ts';
import { InputError, isFault } from '../../model/errors.ts';
import { type Content, isContent, type PreparedCase } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import type { Services } from '../../programs/services.ts';
import { askedLike } from '../stress/runner.ts';
import { type Draft, Schedule } from '../stress/schedule.ts';
import { substituted } from '../stress/subject.ts';

const SEED = 1;
const DRAWS = 200;
/** A generated case that is larger than this is drawn afresh only once. */
const LARGE_BYTES = 100_000;

export interface FreshCase {
  draft: Draft;
  item: PreparedCase;
}

export interface FreshCases {
  /** Valid, answered, and unlike each other and the problem's own. The smallest come first. */
  cases: FreshCase[];
  /** Why each draw was left out that the generator, the validator or the reference failed on. */
  faults: string[];
}

export function bytesOf({ given }: PreparedCase): number {
  return leavesOf<Content>(given, isContent).reduce((sum, { size }) => sum + size, 0);
}

/** The order in which cases are drawn, or why none can be. */
export function scheduleOf(problem: Problem): Schedule | string {
  if (hasOnlyCalls(problem)) return 'its cases are code or tests, and take no generated input';
  if (!problem.reference && kindOf(problem).hasAnswers) return 'it has no solutions/reference.<ext>';
  try {
    const schedule = new Schedule(substituted(problem, {}).groups, SEED);
    return schedule.isEmpty ? 'it has no generated case' : schedule;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

export async function drawFreshCases(
  services: Services,
  problem: Problem,
  open: OpenProblem,
  schedule: Schedule,
): Promise<FreshCases> {
  const { groups } = open.problem;
  const isLarge = ({ group, spec }: Draft): boolean => {
    const own = groups.find(({ name }) => name === group.name)?.cases.find(({ name }) => name === spec.name);
    return own !== undefined && bytesOf(own) > LARGE_BYTES;
  };
  const drafts = Array.from({ length: Math.max(DRAWS, schedule.fullPassRuns) }, (_, run) => schedule.draft(run)).filter(
    (draft, run) => run < schedule.fullPassRuns || draft.isSmall || !isLarge(draft),
  );
  const preparer = new CasePreparer(services, problem);
  const made: (PreparedCase | string)[] = [];
  await services.slots.each(drafts, async ({ spec, group, recipe, values, seed }, at) => {
    const asked = kindOf(problem).hasAnswers ? askedLike(spec) : spec.asked;
    const exit = asked?.exit ? 'any' : spec.expected?.exit;
    const input = { ...withValues(recipe, values), seed };
    const expected = exit === undefined ? undefined : { exit };
    made[at] = await preparer
      .prepare({ ...spec, input, answer: undefined, expected, asked }, group)
      .catch((error: unknown) =>
        isFault(error) ? `${group.name}/${spec.name}: ${error.message}` : Promise.reject(error),
      );
  });
  const seen = new Set(groups.flatMap(({ cases }) => cases.map(open.keyOf)));
  const cases = made.flatMap((item, at) => {
    if (typeof item === 'string' || seen.has(open.keyOf(item))) return [];
    seen.add(open.keyOf(item));
    return [{ draft: drafts[at], item }];
  });
  return {
    cases: cases.sort((a, b) => bytesOf(a.item) - bytesOf(b.item)),
    faults: made.filter((item) => typeof item === 'string'),
  };
}
