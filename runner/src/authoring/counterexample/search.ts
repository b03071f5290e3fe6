/** One solution's search. Every budget is a count, so that one source gets one result; the clock is only a backstop. */
import { type CasePreparer, mergeGiven } from '../../cases/prepare.ts';
import type { Given } from '../../model/case.ts';
import { isFault, JudgeError } from '../../model/errors.ts';
import type { Counterexample, Result } from '../../model/report.ts';
import type { Cache } from '../../storage/cache.ts';
import { hashOfData, opened } from '../../storage/content.ts';
import { type Data, excerpt, excerptOfFile } from '../../storage/data.ts';
import { type FailingCase, SHRINKABLE, type StressRunner, sizeOf } from '../stress/runner.ts';
import type { Draft } from '../stress/schedule.ts';
import { shrink } from '../stress/shrink.ts';
import { type HiddenInputs, MAX_SHOWN_BYTES } from './hidden.ts';
import { nothingFound, OUT_OF_TIME, type Sized, sizeNote, UNSTEADY } from './notes.ts';
import { type PoolDraft, scaled } from './pool.ts';

export type Found = Pick<Result, 'counterexample' | 'searchNote'>;

/** What all searches on a problem share. */
export interface SearchContext {
  cache: Cache;
  preparer: CasePreparer;
  hidden: HiddenInputs;
  pool: PoolDraft[];
}

const MAX_MS = 90_000;
/** A series ends once its inputs have had this many bytes. */
const SERIES_BYTES = 100_000;
const MAX_POOL_BYTES = 32 * 2 ** 20;
const MAX_UNCONFIRMED = 3;
const HALVINGS = 6;
const MAX_SHRUNK_BYTES = 4 * MAX_SHOWN_BYTES;
const READABLE_BYTES = 2000;

/** The shorter an input is already, the fewer runs its shrinking is worth. */
function shrinkingRuns(bytes: number): number {
  return bytes <= 24 ? 16 : bytes <= 100 ? 40 : 160;
}

/** Ends a step whose budget is used up. */
class OutOfBudget extends Error {}

function sized({ draft, made }: FailingCase): Sized {
  return { draft, bytes: sizeOf(made) };
}

/** The input and the given files are whole, so that the author can run them. */
function counterexampleOf({ outcome, made, expected, actual }: FailingCase): Counterexample {
  const whole = Object.entries(made.files ?? {}).map(([name, data]) => [name, excerptOfFile(data, MAX_SHOWN_BYTES)]);
  return {
    ...outcome,
    ...{ cpuMs: null, wallMs: 0, memoryKb: null, repeats: undefined },
    ...(outcome.files && { files: { ...outcome.files, ...Object.fromEntries(whole) } }),
    input: made.input.toString(),
    expected: outcome.expected ?? excerpt(expected),
    actual: outcome.actual ?? (outcome.file === undefined ? excerpt(actual) : ''),
  };
}

export class Search {
  /** False once the clock or a fault has had a say, so that another search might end otherwise. */
  isRepeatable = true;
  private readonly context: SearchContext;
  private readonly runner: StressRunner;
  private readonly giveWay?: () => Promise<void>;
  private deadline = performance.now() + MAX_MS;
  private passed = 0;

  constructor(context: SearchContext, runner: StressRunner, giveWay?: () => Promise<void>) {
    this.context = context;
    this.runner = runner;
    this.giveWay = giveWay;
  }

  /** Comes before each step. Time spent giving way is not the search's own. */
  private async proceed(): Promise<void> {
    const left = this.deadline - performance.now();
    if (left <= 0) {
      this.isRepeatable = false;
      throw new OutOfBudget();
    }
    await this.giveWay?.();
    this.deadline = performance.now() + left;
  }

  private async generate(...request: Parameters<StressRunner['generate']>): ReturnType<StressRunner['generate']> {
    await this.proceed();
    return this.runner.generate(...request);
  }

  /** Undefined for an input that is invalid or gives a hidden case away, on which the solution is not even run. */
  private async judge(draft: Draft, made: Given<Data>): Promise<{ failure?: FailingCase } | undefined> {
    const { cache, preparer, hidden } = this.context;
    const given = mergeGiven(opened(cache, preparer.ownGiven(draft.spec)), made);
    if (!made.arguments && !hidden.arePublic(given.arguments)) return undefined;
    if (sizeOf(made) <= MAX_SHOWN_BYTES && (hidden.has(made) || hidden.has(given))) return undefined;
    await this.proceed();
    if ((await preparer.tools.validate(given, draft.group)).invalid) return undefined;
    return this.runner.judge(draft, made);
  }

  private async isConfirmed({ draft, made, outcome }: FailingCase): Promise<boolean> {
    await this.giveWay?.();
    return (await this.runner.judge(draft, made)).outcome.verdict === outcome.verdict;
  }

  /** Halves the way between a size that passes and one that fails. */
  private async bisect(first: FailingCase): Promise<{ failure: FailingCase; passed?: Sized }> {
    const ends: { failure: FailingCase; passed?: Sized } = { failure: first };
    const isSame = (a: Draft, b?: Draft): boolean => a.values.join() === b?.values.join();
    for (let [step, lo, hi] = [0, 0, 1]; step < HALVINGS; step++) {
      const share = (lo + hi) / 2;
      const draft = scaled(first.draft, share);
      if (!isSame(draft, ends.failure.draft) && !isSame(draft, ends.passed?.draft)) {
        try {
          const { given } = await this.generate(draft);
          const run = await this.judge(draft, given);
          if (run && !run.failure) ends.passed = { draft, bytes: sizeOf(given) };
          if (run?.failure?.outcome.verdict === first.outcome.verdict) ends.failure = run.failure;
        } catch (error) {
          if (!(error instanceof OutOfBudget || isFault(error))) throw error;
        }
      }
      [lo, hi] = isSame(draft, ends.failure.draft) ? [lo, share] : [share, hi];
    }
    return ends;
  }

  private async shrunk(first: FailingCase): Promise<FailingCase> {
    let [best, runs] = [first, 0];
    const judge = async (draft: Draft, made: Given<Data>): Promise<{ failure?: FailingCase }> => {
      if (runs >= shrinkingRuns(sizeOf(best.made))) throw new OutOfBudget();
      const run = await this.judge(draft, made);
      if (run) runs++;
      return run ?? {};
    };
    try {
      return await shrink({ generate: this.generate.bind(this), judge }, first, 1, (smaller) => {
        best = smaller;
      });
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      return best;
    }
  }

  /** Undefined if the failure does not happen a second time. */
  private async explain(first: FailingCase): Promise<Found | undefined> {
    const { verdict } = first.outcome;
    if (!SHRINKABLE.includes(verdict)) {
      if (!(await this.isConfirmed(first))) return undefined;
      const { failure, passed } = await this.bisect(first);
      // The smallest that fails may be close to the limit, so the one that is shown is the one that failed twice.
      const shown = sizeOf(first.made) <= READABLE_BYTES && { counterexample: counterexampleOf(first) };
      return { ...shown, searchNote: sizeNote(verdict, sized(failure), passed) };
    }
    const { failure } = sizeOf(first.made) > READABLE_BYTES ? await this.bisect(first) : { failure: first };
    const last = sizeOf(failure.made) <= MAX_SHRUNK_BYTES ? await this.shrunk(failure) : failure;
    if (!(await this.isConfirmed(last))) return undefined;
    const bytes = sizeOf(last.made);
    return {
      ...(bytes <= MAX_SHOWN_BYTES && { counterexample: counterexampleOf(last) }),
      ...(bytes > READABLE_BYTES && { searchNote: sizeNote(verdict, sized(last)) }),
    };
  }

  /** A fault's message is never passed on, because a generator or a validator can quote anything. */
  async run(isSlow: boolean): Promise<Found> {
    const { pool } = this.context;
    // A slow solution would pass all the small inputs, so it meets the largest ones first.
    const drafts = isSlow ? new Set([...pool.filter(({ isProbe }) => isProbe).reverse(), ...pool]) : pool;
    const seen = new Set<string>();
    const bytesOf = new Map<string, number>();
    let [bytes, unconfirmed, faults] = [0, 0, 0];
    for (const draft of drafts) {
      if (bytes > MAX_POOL_BYTES || unconfirmed === MAX_UNCONFIRMED) break;
      const spent = bytesOf.get(draft.series) ?? 0;
      if (spent > SERIES_BYTES) continue;
      try {
        const { given } = await this.generate(draft);
        bytes += sizeOf(given);
        bytesOf.set(draft.series, spent + sizeOf(given));
        const { spec, group } = draft;
        const key = hashOfData([given, spec.given, spec.expected, spec.asked, group.limits, group.sanitize]);
        if (seen.has(key)) continue;
        seen.add(key);
        const run = await this.judge(draft, given);
        if (run && !run.failure) this.passed++;
        const found = run?.failure && (await this.explain(run.failure));
        if (found) return found;
        if (run?.failure) unconfirmed++;
      } catch (error) {
        if (error instanceof OutOfBudget) break;
        if (!isFault(error)) throw error;
        faults++;
        bytesOf.set(draft.series, Infinity);
      }
    }
    if (faults > 0) this.isRepeatable = false;
    if (unconfirmed > 0) return { searchNote: UNSTEADY };
    if (this.passed === 0 && !this.isRepeatable) throw new JudgeError('no fresh input could be tried');
    return { searchNote: performance.now() >= this.deadline ? OUT_OF_TIME : nothingFound(this.passed) };
  }
}
