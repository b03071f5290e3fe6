/**
 * Generated cases beyond a problem's own, drawn as a stress test draws them but from a fixed seed. Every solution meets
 * all of them, so they are made at once and cached. A search for a counterexample mostly ends early, and has a pool of its own.
 */
import { CasePreparer } from '../../cases/prepare.ts';
import { withValues } from '../../cases/ranges.ts';
import type { OpenProblem } from '../../judge/open-problem.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { leavesOf } from '../../model/case.ts';
import { isFault } from '../../model/errors.ts';
import { type Content, isContent, type PreparedCase } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import type { Services } from '../../programs/services.ts';
import { askedLike } from '../stress/runner.ts';
import { type Draft, Schedule } from '../stress/schedule.ts';
import { groupsToDrawFrom } from '../stress/subject.ts';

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

export function givenBytes({ given }: PreparedCase): number {
  return leavesOf<Content>(given, isContent).reduce((sum, { size }) => sum + size, 0);
}

/** The order in which cases are drawn, or why none can be. */
export function scheduleOf(problem: Problem): Schedule | string {
  const groups = groupsToDrawFrom(problem);
  return typeof groups === 'string' ? groups : new Schedule(groups, SEED);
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
    return own !== undefined && givenBytes(own) > LARGE_BYTES;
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
    cases: cases.sort((a, b) => givenBytes(a.item) - givenBytes(b.item)),
    faults: made.filter((item) => typeof item === 'string'),
  };
}
