import type { CounterexampleFinder } from '../authoring/counterexample/finder.ts';
import { failsOnlyHiddenCases, isOnlySlow } from '../authoring/counterexample/wanted.ts';
import type { EngineInUse } from '../judge/engine-recycler.ts';
import { Interrupted, messageOf } from '../model/errors.ts';
import type { PreparedProblem } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import type { App } from './app.ts';
import type { Entry } from './store/submissions.ts';
import { solutionOf } from './work.ts';

const SEARCHES_AN_HOUR = 20;
const HOUR_MS = 3_600_000;

type Parts = Pick<App, 'engines' | 'assignments' | 'dispatcher' | 'registry' | 'submissions' | 'warn'>;

/**
 * Searches for counterexamples, one program at a time and only while nothing is being judged. What waits is not saved,
 * because a submission is offered again whenever it is read.
 */
export class Searcher {
  private readonly app: Parts;
  /** By user and problem, in the order of their turns. */
  private readonly waiting = new Map<string, Entry>();
  private readonly starts = new Map<number, number[]>();
  private current?: Entry;
  /** Only one is kept, because it holds its inputs and answers in memory. */
  private last?: { prepared: PreparedProblem; finder: CounterexampleFinder };

  constructor(app: Parts) {
    this.app = app;
  }

  /** Whether its judging still stands, it is its author's newest for the problem, and students may see that problem. */
  private isCurrent({ id, round, userId, problem }: Entry): boolean {
    const [newest] = this.app.submissions.list({ userId, problem, limit: 1 });
    return newest?.id === id && newest.round === round && this.app.assignments.openProblems()(problem);
  }

  private recentStarts(userId: number): number[] {
    return (this.starts.get(userId) ?? []).filter((time) => time > Date.now() - HOUR_MS);
  }

  private isUnderWay(entry: Entry): boolean {
    return [this.current, this.waiting.get(`${entry.userId} ${entry.problem}`)].some(
      (other) => other?.id === entry.id && other.round === entry.round,
    );
  }

  /** Queues a search if the submission is due one, and tells whether one is to come. */
  offer(entry: Entry): boolean {
    const { registry, submissions } = this.app;
    if (!entry.done || entry.trial || entry.verdict === 'AC') return false;
    if (!registry.lastSeen(entry.problem)?.feedback?.counterexample || !this.isCurrent(entry)) return false;
    if (this.isUnderWay(entry)) return true;
    const result = submissions.resultOf(entry);
    if (!result || result.counterexample || result.searchNote || !failsOnlyHiddenCases(result)) return false;
    if (this.recentStarts(entry.userId).length >= SEARCHES_AN_HOUR) return false;
    this.waiting.set(`${entry.userId} ${entry.problem}`, entry);
    if (!this.current) void this.work();
    return true;
  }

  private async finderFor(problem: Problem, inUse: EngineInUse): Promise<CounterexampleFinder> {
    const { CounterexampleFinder: Finder } = await import('../authoring/counterexample/finder.ts');
    const prepared = await this.app.registry.supplyOf(problem, inUse)();
    if (this.last?.prepared !== prepared)
      this.last = { prepared, finder: new Finder(inUse.engine, problem, this.app.warn) };
    return this.last.finder;
  }

  private async search(entry: Entry): Promise<void> {
    const { engines, dispatcher, registry, submissions } = this.app;
    const giveWay = async (): Promise<void> => {
      await dispatcher.whenIdle();
      if (!this.isCurrent(entry)) throw new Interrupted();
    };
    await giveWay();
    const [problem, starts] = [await registry.find(entry.problem), this.recentStarts(entry.userId)];
    const result = submissions.resultOf(entry);
    if (!problem || !result || starts.length >= SEARCHES_AN_HOUR) return;
    this.starts.set(entry.userId, [...starts, Date.now()]);
    const found = await engines.run(async (inUse) => {
      const solution = solutionOf(submissions.contentOf(entry), entry.language, problem, inUse.engine.languages);
      return (await this.finderFor(problem, inUse)).find(solution, { isSlow: isOnlySlow(result), giveWay });
    });
    submissions.addSearch(entry, found);
  }

  private async work(): Promise<void> {
    for (const [key, entry] of this.waiting) {
      this.waiting.delete(key);
      this.current = entry;
      await this.search(entry).catch((error: unknown) => {
        if (!(error instanceof Interrupted))
          this.app.warn(`no counterexample was looked for in submission ${entry.id}: ${messageOf(error)}`);
      });
    }
    this.current = undefined;
  }
}
