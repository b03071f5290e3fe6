import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { EngineInUse, EngineRecycler } from '../judge/engine-recycler.ts';
import { unjudgedResult } from '../judge/result.ts';
import type { Language } from '../languages/language.ts';
import type { PreparedProblem } from '../model/prepared.ts';
import type { Result } from '../model/report.ts';
import type { Cache } from '../storage/cache.ts';
import { isAvailable, storeContent } from '../storage/content.ts';
import { memo } from '../storage/memo.ts';
import { fetchBlob } from './blobs.ts';
import { connect, largeContents, type Order, prefixOf, queueName, settingsOf } from './messages.ts';

/** A worker that has not renewed its lock for this long is taken for dead, and its job goes to another. */
const LOCK_MS = 8000;
const KEPT_PROBLEMS = 100;

/** Judges what the queue brings. It needs no shared disk: problems come by content hash, and are kept. */
export class QueueWorker {
  private readonly engines: EngineRecycler;
  private readonly redis: Redis;
  private readonly problems = new Map<string, PreparedProblem>();
  private readonly downloads = new Map<string, Promise<Buffer>>();

  constructor(engines: EngineRecycler, url: string, warn: (text: string) => void) {
    this.engines = engines;
    this.redis = connect(url, warn);
  }

  private download(hash: string): Promise<Buffer> {
    return memo(this.downloads, hash, () => fetchBlob(this.redis, hash)).finally(() => this.downloads.delete(hash));
  }

  private async problemOf(hash: string, cache: Cache): Promise<PreparedProblem> {
    const problem: PreparedProblem = this.problems.get(hash) ?? JSON.parse((await this.download(hash)).toString());
    this.problems.delete(hash);
    this.problems.set(hash, problem);
    if (this.problems.size > KEPT_PROBLEMS) this.problems.delete(this.problems.keys().next().value as string);
    for (const content of largeContents(problem))
      if (!isAvailable(cache, content)) storeContent(cache, await this.download(content.hash));
    return problem;
  }

  private async fulfil(job: Job<Order, Result>, language: Language, { engine, judge }: EngineInUse): Promise<Result> {
    const { sources, failFast, fresh, settings, contained } = job.data;
    const supply = engine.cache.untilLoss(() => this.problemOf(job.data.problem, engine.cache));
    const problem = await supply();
    const submission = { ...job.data.submission, files: [], read: () => sources };
    const refuse = (cause: string): Result =>
      unjudgedResult(problem, submission, language, 'JE', `the worker that took this ${cause}`);
    if (settings !== settingsOf(language))
      return refuse('has another version of Umpire, or other settings in umpire.yaml');
    if (contained && !engine.sandbox.contained) return refuse('cannot contain it');
    return judge.judge(problem, supply, submission, {
      failFast,
      fresh,
      onCase(item) {
        if (item)
          job
            .updateProgress({ group: item.group, name: item.name, verdict: item.verdict, reused: item.reused })
            .catch(() => {});
      },
    });
  }

  take(language: Language, concurrency: number, onResult: (result: Result) => void): void {
    const options = {
      connection: this.redis,
      prefix: prefixOf(this.redis),
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      runRetryDelay: 1000,
    };
    const fulfil = (job: Job<Order, Result>): Promise<Result> =>
      this.engines.run((inUse) => this.fulfil(job, language, inUse));
    new Worker<Order, Result>(queueName(language.id), fulfil, options)
      .on('error', () => {})
      .on('completed', (_, result) => onResult(result));
  }
}
