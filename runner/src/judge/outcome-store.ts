import { cpus, hostname } from 'node:os';
import { type Limits, wallLimitMs } from '../model/limits.ts';
import { type Outcome, usedTimeMs } from '../model/report.ts';
import type { Cache } from '../storage/cache.ts';
import { hashOf } from '../storage/hash.ts';
import type { JsonlCache } from '../storage/jsonl-cache.ts';

let machine: string | undefined;

function thisMachine(): string {
  machine ??= hashOf(hostname(), cpus()[0]?.model);
  return machine;
}

/** One program's outcomes on one problem, each under everything that decided it. */
export class OutcomeStore {
  private readonly jsonl: JsonlCache<[outcome: Outcome, machine?: string]>;
  private readonly isFresh: boolean;
  /** A later case may have the same data. It is not "reused", or which of the two was would depend on timing. */
  private readonly running = new Set<string>();
  private readonly failures = new Map<string, Outcome>();

  /** The program's key covers its source, toolchain, flags, driver, containment and Umpire's own version. */
  constructor(cache: Cache, programKey: string, problemId: string, isFresh = false) {
    this.jsonl = cache.jsonl('results', hashOf(programKey, problemId));
    this.isFresh = isFresh;
  }

  static keyOf(caseKey: string, limits: Limits): string {
    const { auto, ...figures } = limits;
    return `${caseKey} ${Object.values({ ...figures, timeMs: auto ? 'auto' : figures.timeMs }).join(' ')}`;
  }

  get isEmpty(): boolean {
    return this.isFresh || this.jsonl.size === 0;
  }

  /** The stored outcome. Without one, the caller runs the case. */
  take(key: string): Outcome | undefined {
    const [outcome, judgedOn] = (this.isFresh || this.running.has(key) ? undefined : this.jsonl.get(key)) ?? [];
    if (outcome && (judgedOn === undefined || judgedOn === thisMachine())) return outcome;
    this.running.add(key);
    return undefined;
  }

  /** The outcome of a run that was made to find an automatic limit, if these limits would not have cut it short. */
  measured(caseKey: string, limits: Limits): Outcome | undefined {
    if (this.isFresh || limits.auto) return undefined;
    const [outcome] = this.jsonl.get(OutcomeStore.keyOf(caseKey, { ...limits, auto: true })) ?? [];
    if (outcome?.verdict !== 'AC' && outcome?.verdict !== 'WA') return undefined;
    const fits = (usedTimeMs(outcome) ?? 0) <= limits.timeMs && outcome.wallMs <= wallLimitMs(limits.timeMs);
    return fits ? outcome : undefined;
  }

  /** A failure waits for `commit`, because it may yet turn out to come from a deleted cache. */
  set(key: string, outcome: Outcome): void {
    // One that was killed twice may yet pass on a machine with more memory to spare.
    if (outcome.verdict === 'JE' || (outcome.verdict === 'RE' && outcome.repeats?.includes('killed'))) return;
    if (outcome.verdict === 'AC') this.jsonl.set(key, [outcome]);
    else this.failures.set(key, outcome);
  }

  commit(): void {
    for (const [key, outcome] of this.failures)
      this.jsonl.set(key, outcome.verdict === 'TLE' ? [outcome, thisMachine()] : [outcome]);
  }
}
