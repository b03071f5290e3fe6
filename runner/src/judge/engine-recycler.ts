import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Interrupted, messageOf } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import type { Engine } from './engine.ts';
import type { Judge } from './judge.ts';

export interface EngineInUse {
  engine: Engine;
  judge: Judge;
}

const LIFETIME_MS = 3_600_000;
const IDLE_CHECK_MS = 10_000;
const RETRY_MS = 5000;

/**
 * Replaces a long-running command's engine at an idle moment each hour, so that the cache is pruned and the toolchains
 * are looked for again.
 */
export class EngineRecycler {
  private readonly cache: Cache;
  private readonly judgeOf: (engine: Engine) => Judge;
  private readonly warn: (text: string) => void;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private current?: EngineInUse;
  private tasks = 0;

  constructor(cache: Cache, judgeOf: (engine: Engine) => Judge, warn: (text: string) => void) {
    this.cache = cache;
    this.judgeOf = judgeOf;
    this.warn = warn;
  }

  /** Runs a task on the current engine, or waits for the next. The engine is not replaced until the task ends. */
  async run<T>(task: (inUse: EngineInUse) => Promise<T>): Promise<T> {
    this.tasks++;
    try {
      return await task(this.current ?? (await once(this.events, 'start'))[0]);
    } finally {
      this.tasks--;
    }
  }

  private async useUntilDue(engine: Engine, start?: (inUse: EngineInUse) => Promise<void>): Promise<void> {
    const dueAt = Date.now() + LIFETIME_MS;
    this.current = { engine, judge: this.judgeOf(engine) };
    this.events.emit('start', this.current);
    if (start) await this.run(start);
    do await new Promise((resolve) => setTimeout(resolve, IDLE_CHECK_MS));
    while (this.tasks > 0 || Date.now() < dueAt);
    this.current = undefined;
  }

  /** Ends only with an interruption, or with a failure of the first engine or of `start`. */
  async runForever(
    withEngine: (work: (engine: Engine) => Promise<void>) => Promise<void>,
    start: (inUse: EngineInUse) => Promise<void>,
  ): Promise<never> {
    await withEngine((engine) => this.useUntilDue(engine, start));
    for (;;) {
      try {
        await this.cache.renew();
        await withEngine((engine) => this.useUntilDue(engine));
      } catch (error) {
        if (error instanceof Interrupted) throw error;
        this.warn(`judging cannot go on yet: ${messageOf(error)}`);
        await sleep(RETRY_MS);
      }
    }
  }
}
