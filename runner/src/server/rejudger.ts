import { setTimeout as sleep } from 'node:timers/promises';
import { Interrupted, JudgeError, messageOf } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { counted } from '../model/units.ts';
import type { App } from './app.ts';
import { stampOfCases } from './stamps.ts';
import type { Rejudge } from './store/rejudges.ts';
import { giveWay } from './turns.ts';

const RETRY_MS = 2000;
const LONG_LOG_PAUSE_MS = 500;

type Parts = Pick<App, 'engines' | 'database' | 'dispatcher' | 'registry' | 'rejudges' | 'submissions' | 'warn'>;

/**
 * Judges a problem's submissions again, beside their standing judgings, and then makes all the new ones stand at once.
 * Each judging is saved as it ends, so after a restart it goes on where it was.
 */
export class Rejudger {
  private readonly app: Parts;

  constructor(app: Parts) {
    this.app = app;
  }

  private async stampOf(problem: Problem): Promise<string> {
    const { engines, registry } = this.app;
    return stampOfCases(await engines.run((inUse) => registry.supplyOf(problem, inUse)()));
  }

  /** Throws a judge error, and changes nothing, if the cases cannot be made or the reference fails on them. */
  async start(problem: Problem): Promise<Rejudge> {
    this.app.registry.forget(problem.id);
    const rejudge = this.app.rejudges.begin(problem.id, await this.stampOf(problem));
    void this.complete(rejudge);
    return rejudge;
  }

  resume(): void {
    for (const rejudge of this.app.rejudges.running()) void this.complete(rejudge);
  }

  private isRunning({ id }: Rejudge): boolean {
    return this.app.rejudges.get(id).state === 'running';
  }

  private stop(rejudge: Rejudge, cause: string): void {
    if (!this.isRunning(rejudge)) return;
    this.app.rejudges.end(rejudge, 'stopped', cause);
    this.app.warn(`the rejudge of ${rejudge.problem} has stopped, and the old marks stand: ${cause}`);
  }

  /** Stops the rejudge unless its problem is sound, and as it was at the start. */
  private async checkProblem(rejudge: Rejudge): Promise<void> {
    const { registry, rejudges } = this.app;
    const problem = await registry.find(rejudge.problem);
    try {
      if (!problem) throw new JudgeError('the problem is gone');
      const stamp = await this.stampOf(problem);
      if (rejudges.get(rejudge.id).stamp === null) rejudges.setStamp(rejudge, stamp);
      this.checkStamp(rejudge, stamp);
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      this.stop(rejudge, error.message);
    }
  }

  private checkStamp(rejudge: Rejudge, stamp: string): void {
    if (stamp !== this.app.rejudges.get(rejudge.id).stamp) this.stop(rejudge, 'the problem was changed meanwhile');
  }

  private async judgeOne(rejudge: Rejudge, id: number, jobs: number): Promise<void> {
    const { database, dispatcher, submissions } = this.app;
    // A change is told from the first judging, so that comes first.
    while (submissions.get(id)?.done === 0) await dispatcher.nextChange(id, RETRY_MS);
    const entry = submissions.get(id);
    if (!entry) return;
    const judged = await dispatcher.judgeWhenFree(entry, jobs);
    if (judged.stamp) this.checkStamp(rejudge, judged.stamp);
    else await this.checkProblem(rejudge);
    if (this.isRunning(rejudge)) submissions.finishAgain(entry, rejudge.id, judged);
    // While a long export holds the log, all that is written piles up for one checkpoint, which would stall the server.
    if (database.hasLongLog()) await sleep(LONG_LOG_PAUSE_MS);
    await giveWay();
  }

  private async judgeAll(rejudge: Rejudge): Promise<void> {
    const { engines, rejudges, warn } = this.app;
    await this.checkProblem(rejudge);
    const ids = rejudges.unjudged(rejudge);
    const work = async (): Promise<void> => {
      for await (const id of ids) {
        if (!this.isRunning(rejudge)) return;
        await this.judgeOne(rejudge, id, jobs);
      }
    };
    const jobs = await engines.run(async ({ engine }) => engine.slots.count);
    const ends = await Promise.allSettled(Array.from({ length: jobs }, work));
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    if (!this.isRunning(rejudge)) return;
    const { judgeErrors } = rejudges.counts(rejudge);
    rejudges.end(rejudge, judgeErrors > 0 ? 'held' : 'applied');
    if (judgeErrors > 0)
      warn(
        `the rejudge of ${rejudge.problem} waits for a teacher, because ${counted(judgeErrors, 'submission')} got JE`,
      );
  }

  private async complete(rejudge: Rejudge): Promise<void> {
    for (; ; await sleep(RETRY_MS)) {
      try {
        return await this.judgeAll(rejudge);
      } catch (error) {
        // The server is stopping. The rejudge goes on at the next start.
        if (error instanceof Interrupted) return;
        this.app.warn(`the rejudge of ${rejudge.problem} cannot go on yet: ${messageOf(error)}`);
      }
    }
  }
}
