import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineInUse, EngineRecycler } from '../judge/engine-recycler.ts';
import { Interrupted, JudgeError, messageOf } from '../model/errors.ts';
import { countCases } from '../model/problem.ts';
import type { CaseResult, Result } from '../model/report.ts';
import type { QueueOptions } from '../queue/sender.ts';
import { memo } from '../storage/memo.ts';
import type { ProblemRegistry } from './problem-registry.ts';
import { stampOfCases } from './stamps.ts';
import type { Entry, Judged, Submissions } from './store/submissions.ts';
import { publicGroups, trialOf } from './trial.ts';
import { solutionOf } from './work.ts';

export interface Progress {
  total: number;
  cases: Pick<CaseResult, 'group' | 'name' | 'verdict'>[];
}

const SAVE_RETRY_MS = 2000;
const TURN_ENDED = Symbol();
const SAVED = Symbol();

function judgeErrorResult({ user, fullName, problem, language }: Entry, message: string): Result {
  const marks = { verdict: 'JE', score: null, exactScore: null, maxScore: 0, message } as const;
  return {
    author: user,
    authorName: fullName,
    reference: false,
    problem,
    path: '',
    language,
    ...marks,
    limits: { timeMs: 0, memoryKb: 0 },
    groups: [],
    cases: [],
  };
}

/**
 * Judges the submissions that wait in the database. Users take turns, each with one submission under way, so that a
 * flood from one user holds up no other. A restart loses nothing, because the queues are rebuilt from the database.
 */
export class Dispatcher {
  private readonly engines: EngineRecycler;
  private readonly capacity: number;
  private readonly registry: ProblemRegistry;
  private readonly submissions: Submissions;
  private readonly warn: (text: string) => void;
  /** Each user's waiting ids, in the order of the users' turns. */
  private readonly queue = new Map<number, Set<number>>();
  private readonly busyUsers = new Set<number>();
  private rejudging = 0;
  private readonly running = new Map<number, Progress>();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(
    engines: EngineRecycler,
    capacity: number,
    registry: ProblemRegistry,
    submissions: Submissions,
    warn: (text: string) => void,
  ) {
    this.engines = engines;
    this.capacity = capacity;
    this.registry = registry;
    this.submissions = submissions;
    this.warn = warn;
  }

  enqueue(entries: Entry[]): void {
    for (const { id, userId } of entries) memo(this.queue, userId, () => new Set()).add(id);
    this.startWhatFits();
  }

  progressOf(id: number): Progress | undefined {
    return this.running.get(id);
  }

  /** Resolves when the submission starts, finishes a case or ends, or else after the timeout. */
  async nextChange(id: number, timeoutMs: number): Promise<void> {
    await once(this.changes, String(id), { signal: AbortSignal.timeout(timeoutMs) }).catch(() => {});
  }

  /** Judges for a rejudge, and saves nothing. It starts only while fewer than `jobs` submissions are under way. */
  async judgeWhenFree(entry: Entry, jobs: number): Promise<Judged> {
    while (this.underWay() >= jobs) await once(this.changes, TURN_ENDED);
    this.rejudging++;
    try {
      return await this.judge(entry);
    } finally {
      this.rejudging--;
      this.changes.emit(TURN_ENDED);
    }
  }

  /** Resolves once nothing is being judged, and so nothing waits. */
  async whenIdle(): Promise<void> {
    while (this.underWay() > 0) await once(this.changes, TURN_ENDED);
  }

  /** Tells of each first judging, once it is saved. */
  onSaved(listener: (id: number) => void): void {
    this.changes.on(SAVED, listener);
  }

  private underWay(): number {
    return this.busyUsers.size + this.rejudging;
  }

  private startWhatFits(): void {
    const { queue } = this;
    for (const [userId, ids] of queue) {
      if (this.busyUsers.size >= this.capacity) return;
      if (this.busyUsers.has(userId)) continue;
      const [id] = ids;
      ids.delete(id);
      this.busyUsers.add(userId);
      void this.takeTurn(id).finally(() => {
        // The user goes to the back of the queue, behind all who came in the meantime.
        queue.delete(userId);
        if (ids.size > 0) queue.set(userId, ids);
        this.busyUsers.delete(userId);
        this.startWhatFits();
        this.changes.emit(TURN_ENDED);
      });
    }
  }

  /** The turn ends early if no worker has the language, so that such submissions hold up no others. */
  private takeTurn(id: number): Promise<void> {
    return new Promise((endTurn) => {
      void this.judgeAndSave(id, endTurn).finally(() => {
        this.running.delete(id);
        this.changes.emit(String(id));
        endTurn();
      });
    });
  }

  private async resultOf(entry: Entry, inUse: EngineInUse, onUnserved?: () => void): Promise<Judged> {
    const problem = await this.registry.find(entry.problem);
    if (!problem) throw new JudgeError(`the problem ${entry.problem} is gone`);
    const content = this.submissions.contentOf(entry);
    const groups = entry.trial ? publicGroups(problem.groups) : problem.groups;
    const progress: Progress = { total: content.input === undefined ? countCases(groups) : 1, cases: [] };
    if (!entry.done) this.running.set(entry.id, progress);
    this.changes.emit(String(entry.id));
    const onCase = (item?: CaseResult): void => {
      if (item && progress.cases.length < progress.total)
        progress.cases.push({ group: item.group, name: item.hiddenName ?? item.name, verdict: item.verdict });
      this.changes.emit(String(entry.id));
    };
    const typed = solutionOf(content, entry.language, problem, inUse.engine.languages);
    const submission = { ...typed, author: entry.user, authorName: entry.fullName };
    const whole = this.registry.supplyOf(problem, inUse);
    const supply = entry.trial
      ? inUse.engine.cache.untilLoss(async () => trialOf(inUse.engine.cache, problem, await whole(), content))
      : whole;
    const options: QueueOptions = { onCase, onUnserved, sharers: () => this.underWay() };
    const prepared = await supply();
    progress.total = countCases(prepared.groups);
    const result = await inUse.judge.judge(prepared, supply, submission, options);
    return { result, stamp: entry.trial ? null : stampOfCases(prepared) };
  }

  private judge(entry: Entry, onUnserved?: () => void): Promise<Judged> {
    return this.engines
      .run((inUse) => this.resultOf(entry, inUse, onUnserved))
      .catch((error: unknown): Judged => {
        if (error instanceof Interrupted) throw error;
        return { result: judgeErrorResult(entry, messageOf(error)), stamp: null };
      });
  }

  private async judgeAndSave(id: number, onUnserved: () => void): Promise<void> {
    for (let judged: Judged | undefined, entry: Entry | undefined; ; await sleep(SAVE_RETRY_MS)) {
      try {
        entry ??= this.submissions.get(id);
        if (!entry || entry.done) return;
        judged ??= await this.judge(entry, onUnserved);
        this.submissions.finish(entry, judged);
        this.changes.emit(SAVED, id);
        const { result } = judged;
        if (result.verdict === 'JE') this.warn(`submission ${id} got JE: ${result.message}`);
        return;
      } catch (error) {
        // The server is stopping. The submission stays waiting, for the next start.
        if (error instanceof Interrupted) return new Promise(() => {});
        this.warn(`the result of submission ${id} cannot be saved yet: ${messageOf(error)}`);
      }
    }
  }
}
