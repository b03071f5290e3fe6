import { hostname } from 'node:os';
import { CasePreparer } from '../../cases/prepare.ts';
import { prepareTimed, withLimitInForce } from '../../judge/time/prepare.ts';
import { planSolution } from '../../kinds/solution.ts';
import { Interrupted } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import type { Submission } from '../../model/submission.ts';
import type { Services } from '../../programs/services.ts';
import { hashWhole } from '../../storage/content.ts';
import { hashOf } from '../../storage/hash.ts';
import { BUILD_ID } from '../../storage/install.ts';
import { StressRunner } from '../stress/runner.ts';
import { type Template, templatesOf } from '../stress/schedule.ts';
import { groupsToDrawFrom } from '../stress/subject.ts';
import { HiddenInputs } from './hidden.ts';
import { BROKE_DOWN, NO_GENERATOR } from './notes.ts';
import { poolOf, widened } from './pool.ts';
import { type Found, Search, type SearchContext } from './search.ts';
import { SharedTools } from './shared-tools.ts';

export interface FindOptions {
  /** Whether it failed the problem's cases only by time or memory. */
  isSlow: boolean;
  /** Search again, rather than reuse what was found. */
  fresh?: boolean;
  /** Awaited before each step. It may end the search by throwing `Interrupted`. */
  giveWay?(): Promise<void>;
}

async function contextOf(services: Services, loaded: Problem): Promise<(SearchContext & { key: string }) | undefined> {
  const problem = await withLimitInForce(services, loaded);
  const groups = groupsToDrawFrom(problem);
  if (typeof groups === 'string') return undefined;
  const { cache } = services;
  const tools = new SharedTools(services, problem);
  const preparer = new CasePreparer(services, problem, tools);
  const prepared = await prepareTimed(services, loaded);
  const hidden = new HiddenInputs(cache, prepared);
  const templates = templatesOf(groups).filter(({ spec }) => hidden.areKnown(preparer.ownGiven(spec)?.files));
  if (templates.length === 0) return undefined;
  const isValidated = problem.validator !== undefined;
  const keyOf = async ({ recipe, group, spec }: Template): Promise<unknown> => [
    [recipe, group.name, spec.name, spec.expected, spec.asked],
    await tools.generatorKey(recipe),
    await tools.validatorsKey(group),
  ];
  const reference = problem.reference && (await tools.reference.plan()).key;
  // Whether a run is too slow depends on the machine.
  const key = hashWhole([BUILD_ID, hostname(), prepared, reference, await Promise.all(templates.map(keyOf))]);
  return { cache, preparer, hidden, pool: poolOf(isValidated ? widened(templates) : templates), key };
}

/** Finds counterexamples for any number of solutions to one problem. */
export class CounterexampleFinder {
  private readonly services: Services;
  private readonly problem: Problem;
  private readonly context: () => ReturnType<typeof contextOf>;
  private warn?: (text: string) => void;

  constructor(services: Services, problem: Problem, warn?: (text: string) => void) {
    this.services = services;
    this.problem = problem;
    this.warn = warn;
    this.context = services.cache.untilLoss(() => contextOf(services, problem));
  }

  private async search(
    submission: Submission,
    { isSlow, fresh, giveWay }: FindOptions,
  ): Promise<{ found: Found; key?: string }> {
    const { services, problem } = this;
    const context = await this.context();
    if (!context) return { found: { searchNote: NO_GENERATOR } };
    const solution = await planSolution(services, await context.preparer.tools.rules(), submission.read());
    const key = hashOf('counterexample', context.key, solution.key, solution.main, isSlow);
    const known = fresh ? undefined : services.cache.jsonl<Found>('results', key).get('found');
    if (known) return { found: known };
    await giveWay?.();
    const runner = await StressRunner.open(services, problem, submission, false, context.preparer);
    const search = new Search(context, runner, giveWay);
    const found = await search.run(isSlow);
    return { found, key: search.isRepeatable ? key : undefined };
  }

  /** A search that breaks down gives a note, and throws nothing, so that it can cost no mark. */
  async find(submission: Submission, options: FindOptions): Promise<Found> {
    const { cache } = this.services;
    try {
      const { found, key } = await cache.retryOnLoss(() => this.search(submission, options));
      if (key) cache.jsonl<Found>('results', key).set('found', found);
      return found;
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      // Students may read the log, and the cause can quote a generator.
      this.warn?.(
        `the search for a counterexample to ${submission.path} broke down; "umpire stress" with that solution shows why`,
      );
      this.warn = undefined;
      return { searchNote: BROKE_DOWN };
    }
  }
}
