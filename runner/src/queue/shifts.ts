import { EventEmitter, once } from 'node:events';
import { chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../judge/engine.ts';
import type { Judge } from '../judge/judge.ts';
import { Interrupted, messageOf } from '../model/errors.ts';
import type { Cache, Shelf } from '../storage/cache.ts';
import { isFile, isFolder, stampOf } from '../storage/files.ts';

export interface Shift {
  engine: Engine;
  judge: Judge;
}

/** An open engine remembers what is on these. */
const WATCHED: Shelf[] = ['supervisors', 'shared', 'builds', 'modules', 'contents'];
const WITNESS = 'witness';
const SHIFT_MS = 3_600_000;
const LOOK_EVERY_MS = 10_000;
const RETRY_MS = 5000;

/** Gives a test of whether the cache has escaped deletion since. */
function watch(cache: Cache): () => boolean {
  const scratch = cache.scratchFolder();
  for (const shelf of WATCHED) if (!isFile(cache.path(shelf, WITNESS))) cache.writeJson(shelf, WITNESS, true);
  const stamps = (): string => WATCHED.map((shelf) => stampOf(cache.path(shelf, WITNESS))).join();
  const first = stamps();
  return () => isFolder(scratch) && stamps() === first;
}

/**
 * An engine counts on the cache staying as it is, so a command that never ends uses one engine after another. A shift
 * ends when the cache is deleted, and at an idle moment each hour so that the cache can be pruned.
 */
export class Shifts {
  /** Pruning holds up the whole process for a moment. */
  mayPause: () => boolean = () => true;
  private readonly cache: Cache;
  private readonly judgeOf: (engine: Engine) => Judge;
  private readonly warn: (text: string) => void;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private current?: Shift;
  private isIntact: () => boolean = () => true;
  private tasks = 0;

  constructor(cache: Cache, judgeOf: (engine: Engine) => Judge, warn: (text: string) => void) {
    this.cache = cache;
    this.judgeOf = judgeOf;
    this.warn = warn;
  }

  private end(): void {
    this.current = undefined;
    this.events.emit('end');
  }

  private goesOn(shift: Shift): boolean {
    if (shift === this.current && !this.isIntact()) this.end();
    return shift === this.current;
  }

  /** If the shift ends first, what the task found cannot be trusted, and it is done again in the next. */
  async run<T>(task: (shift: Shift) => Promise<T>): Promise<T> {
    this.tasks++;
    try {
      for (;;) {
        const shift: Shift = this.current ?? (await once(this.events, 'start'))[0];
        if (!this.goesOn(shift)) continue;
        const doing = task(shift);
        await new Promise<void>((resolve) => {
          const wake = (): void => {
            this.events.off('end', wake);
            resolve();
          };
          this.events.on('end', wake);
          doing.then(wake, wake);
        });
        if (this.goesOn(shift)) return await doing;
      }
    } finally {
      this.tasks--;
    }
  }

  private async work(engine: Engine, onFirst?: (shift: Shift) => Promise<void>): Promise<void> {
    const [shift, dueAt] = [{ engine, judge: this.judgeOf(engine) }, Date.now() + SHIFT_MS];
    this.isIntact = watch(this.cache);
    this.current = shift;
    const ended = once(this.events, 'end');
    const timer = setInterval(() => {
      if (this.goesOn(shift) && this.tasks === 0 && Date.now() >= dueAt && this.mayPause()) this.end();
    }, LOOK_EVERY_MS).unref();
    this.events.emit('start', shift);
    try {
      // What it starts may need a later shift, so only its failure is waited for.
      await Promise.race([ended, onFirst?.(shift).then(() => ended) ?? ended]);
    } finally {
      clearInterval(timer);
    }
  }

  private tidy(mode: number): void {
    if (!this.isIntact()) {
      this.warn('the cache was deleted; what was under way is judged again');
      // A build or a run that lost its files may have been stored as the solution's own failure.
      const builds = this.cache.path('builds', '');
      const failures = (isFolder(builds) ? readdirSync(builds) : []).filter((name) => name.endsWith('.failure'));
      for (const path of [this.cache.path('results', ''), ...failures.map((name) => builds + name)])
        rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    }
    // Closing prunes it, and takes away the scratch folder that the next engine needs.
    this.cache.close();
    this.cache.scratchFolder();
    chmodSync(this.cache.root, mode);
  }

  /** Ends only with an interruption, or with a failure of the first engine or of `start`. */
  async keepGoing(
    withEngine: (work: (engine: Engine) => Promise<void>) => Promise<void>,
    start: (shift: Shift) => Promise<void>,
  ): Promise<never> {
    const { mode } = statSync(this.cache.root);
    await withEngine((engine) => this.work(engine, start));
    for (;;) {
      try {
        this.tidy(mode);
        await withEngine((engine) => this.work(engine));
      } catch (error) {
        if (error instanceof Interrupted) throw error;
        this.warn(`judging cannot go on yet: ${messageOf(error)}`);
        await sleep(RETRY_MS);
      }
    }
  }
}
