import pLimit, { type LimitFunction } from 'p-limit';
import { Interrupted } from '../model/errors.ts';
import type { Runner } from './launch.ts';
import type { Sandbox } from './sandbox.ts';

/** Bounds how many programs run at once. A task must not wait for another slot while it holds one. */
export class Slots {
  readonly count: number;
  private readonly sandbox: Sandbox;
  private readonly limit: LimitFunction;
  private readonly all: Runner[];
  private readonly idle: Runner[];
  private closed = false;

  constructor(sandbox: Sandbox, count: number) {
    this.count = count;
    this.sandbox = sandbox;
    this.limit = pLimit(count);
    this.all = [sandbox.firstRunner];
    this.idle = [sandbox.firstRunner];
  }

  private async lend<T>(task: (runner: Runner) => Promise<T>): Promise<T> {
    if (this.closed) throw new Interrupted();
    if (this.idle.length === 0) {
      this.idle.push(this.sandbox.newRunner());
      this.all.push(this.idle[0]);
    }
    const runner = this.idle.pop() as Runner;
    try {
      return await task(runner);
    } finally {
      this.idle.push(runner);
    }
  }

  use<T>(task: (runner: Runner) => Promise<T>): Promise<T> {
    return this.limit(() => this.lend(task));
  }

  /** Runs a task with every other slot drained. The queue is first in, first out, so two of these cannot deadlock. */
  useAlone<T>(task: (runner: Runner) => Promise<T>): Promise<T> {
    let release = (): void => {};
    const finished = new Promise<void>((resolve) => {
      release = resolve;
    });
    for (let held = 1; held < this.count; held++) void this.limit(() => finished);
    return this.limit(() => this.lend(task).finally(release));
  }

  /**
   * Works through a list in order, on as many items at once as its share of the slots. After a failure no more are started,
   * and the earliest item's error is thrown, as in a serial run.
   */
  async each<T>(
    items: readonly T[],
    work: (item: T, index: number) => Promise<void>,
    sharers = (): number => 1,
  ): Promise<void> {
    let next = 0;
    const errors = new Map<number, unknown>();
    const worker = async (_: unknown, place: number): Promise<void> => {
      while (next < items.length && errors.size === 0 && place * sharers() < this.count) {
        const index = next++;
        await work(items[index], index).catch((error: unknown) => errors.set(index, error));
      }
    };
    await Promise.all(Array.from({ length: Math.min(this.count, items.length) }, worker));
    if (errors.size > 0) throw errors.get(Math.min(...errors.keys()));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.all.map((runner) => runner.close()));
  }
}
