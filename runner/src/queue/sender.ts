import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Engine } from '../judge/engine.ts';
import type { Judge } from '../judge/judge.ts';
import { type Outline, resultOfError } from '../judge/result.ts';
import type { JudgeOptions } from '../judge/submission.ts';
import { InputError, Interrupted, JudgeError, messageOf } from '../model/errors.ts';
import type { CaseSupply, PreparedProblem } from '../model/prepared.ts';
import type { CaseResult, Result } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { dataOf } from '../storage/content.ts';
import { readAll } from '../storage/data.ts';
import { hashBytes } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import { storeBlob } from './blobs.ts';
import { connect, largeContents, type Order, prefixOf, queueName, settingsOf } from './messages.ts';

/** Events only make it quick. Asking this often is what notices a lost event, or a Redis that has forgotten the job. */
const ASK_EVERY_MS = 2000;
const MAX_FAILURES = 5;
/** A full Redis gains room as jobs end. If none has for this long, waiting will not help. */
const FULL_PATIENCE_MS = 10_000;
const FULL = 'Redis is full: raise its maxmemory, which must hold the cases of every problem';

export interface QueueOptions extends JudgeOptions {
  /** Told while the submission waits because no worker has its language. */
  onUnserved?(): void;
}

interface Listener {
  wake(): void;
  onCase?: JudgeOptions['onCase'];
}

function isFull(error: unknown): boolean {
  return /\bOOM command not allowed/.test(messageOf(error));
}

/** Hands submissions to workers through BullMQ. */
export class QueueJudge implements Judge {
  readonly capacity = 200;
  private readonly engine: Pick<Engine, 'cache' | 'languages' | 'sandbox'>;
  private readonly redis: Redis;
  private readonly warn: (text: string) => void;
  private readonly queues = new Map<string, Queue<Order, Result>>();
  private readonly listeners = new Map<string, Listener>();
  private readonly uploads = new Map<string, Promise<void>>();
  private readonly texts = new WeakMap<PreparedProblem, { text: string; hash: string }>();
  private readonly headcounts = new Map<string, Promise<boolean>>();
  private readonly unserved = new Set<string>();
  /** When Redis first refused a write since the last result came. */
  private fullSince?: number;

  constructor(engine: Engine, url: string, warn: (text: string) => void) {
    this.engine = engine;
    this.warn = warn;
    this.redis = connect(url, warn);
  }

  private queueOf(language: string): Queue<Order, Result> {
    return memo(this.queues, language, () => {
      const options = { connection: this.redis, prefix: prefixOf(this.redis) };
      const events = new QueueEvents(queueName(language), options).on('error', () => {});
      events.on('progress', ({ jobId, data }) => this.listeners.get(jobId)?.onCase?.(data as CaseResult));
      for (const end of ['completed', 'failed'] as const)
        events.on(end, ({ jobId }: { jobId: string }) => this.listeners.get(jobId)?.wake());
      // Each event of an ending carries the whole result.
      const streams = { events: { maxLen: 1000 } };
      return new Queue<Order, Result>(queueName(language), { ...options, streams }).on('error', () => {});
    });
  }

  /** Gives the problem's hash once Redis has it and all its cases. */
  private async upload(problem: PreparedProblem): Promise<string> {
    const text = this.texts.get(problem)?.text ?? JSON.stringify(problem);
    const hash = this.texts.get(problem)?.hash ?? hashBytes(text);
    this.texts.set(problem, { text, hash });
    await memo(this.uploads, hash, async () => {
      for (const content of largeContents(problem))
        await storeBlob(this.redis, content.hash, () => readAll(dataOf(this.engine.cache, content)));
      await storeBlob(this.redis, hash, () => Buffer.from(text));
    }).finally(() => this.uploads.delete(hash));
    return hash;
  }

  /** One answer serves all who ask for a while. It warns each time that a language loses its last worker. */
  private isServed(language: string): Promise<boolean> {
    return memo(this.headcounts, language, async () => {
      // A Redis that will not tell is taken to have one.
      const count = await this.queueOf(language)
        .getWorkersCount()
        .catch(() => 1);
      setTimeout(() => this.headcounts.delete(language), ASK_EVERY_MS / 2).unref();
      if (count > 0) this.unserved.delete(language);
      else if (!this.unserved.has(language)) {
        this.unserved.add(language);
        this.warn(`no worker has ${language}; waiting for one`);
      }
      return count > 0;
    });
  }

  /** Undefined if Redis has lost the job. */
  private async sendOnce(order: Order, { onCase, onUnserved }: QueueOptions): Promise<Result | undefined> {
    const { language } = order.submission;
    const queue = this.queueOf(language);
    const jobId = randomUUID();
    let woken = false;
    let interrupt = (): void => {};
    const wake = (): void => {
      woken = true;
      interrupt();
    };
    this.listeners.set(jobId, { wake, onCase });
    try {
      await queue.add('judge', order, { jobId, removeOnComplete: { age: 3600 }, removeOnFail: { age: 3600 } });
      for (;;) {
        if (!woken) await Promise.race([sleep(ASK_EVERY_MS), new Promise<void>((resolve) => (interrupt = resolve))]);
        woken = false;
        const job = await queue.getJob(jobId);
        if (!job) return undefined;
        if (job.finishedOn) job.remove().catch(() => {});
        if (job.returnvalue) return job.returnvalue;
        if (job.finishedOn) throw new Error(job.failedReason);
        if (!(await this.isServed(language))) onUnserved?.();
        // A full Redis keeps workers from taking the job, and only a write shows it.
        await this.redis.set('umpire:room', '', 'EX', 1).catch(async (error: unknown) => {
          if (isFull(error) && (await queue.remove(jobId).catch(() => 1))) throw error;
        });
      }
    } finally {
      this.listeners.delete(jobId);
    }
  }

  private noteFull(): void {
    if (this.fullSince === undefined) this.warn(FULL);
    this.fullSince ??= Date.now();
    if (Date.now() - this.fullSince > FULL_PATIENCE_MS) throw new JudgeError(FULL);
  }

  private async send(supply: CaseSupply, order: Omit<Order, 'problem'>, options: QueueOptions): Promise<Result> {
    for (let failures = 0; ; ) {
      try {
        const problem = await this.engine.cache.retryOnLoss(async () => this.upload(await supply()));
        const result = await this.sendOnce({ ...order, problem }, options);
        if (!result) throw new Error('Redis keeps losing the job; if it is full and evicts keys, raise its maxmemory');
        this.fullSince = undefined;
        return result;
      } catch (error) {
        // The problem's own fault, or the judge is closing.
        if ([JudgeError, InputError, Interrupted].some((kind) => error instanceof kind)) throw error;
        if (isFull(error)) this.noteFull();
        // An outage is waited out, however long it lasts.
        const isOutage =
          this.redis.status !== 'ready' ||
          isFull(error) ||
          /^(LOADING|READONLY|MISCONF|Connection is closed)/.test(messageOf(error));
        if (!isOutage && ++failures === MAX_FAILURES)
          throw new JudgeError(`no worker could judge it: ${messageOf(error)}`);
        await sleep(ASK_EVERY_MS / 2);
      }
    }
  }

  async judge(outline: Outline, supply: CaseSupply, submission: Submission, options: QueueOptions): Promise<Result> {
    const language = this.engine.languages.get(submission.language);
    const { read, files: _, ...about } = submission;
    try {
      const order = {
        submission: about,
        sources: read(),
        failFast: options.failFast,
        fresh: options.fresh,
        settings: settingsOf(language),
        contained: this.engine.sandbox.contained,
      };
      return await this.send(supply, order, options);
    } catch (error) {
      return resultOfError(outline, submission, language, error);
    }
  }
}
