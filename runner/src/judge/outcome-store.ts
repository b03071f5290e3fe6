import { cpus, hostname } from 'node:os';
import type { Limits } from '../model/limits.ts';
import type { PreparedCase } from '../model/prepared.ts';
import type { Outcome } from '../model/report.ts';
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

  /** The program's key covers its source, toolchain, flags, driver, containment and Umpire's own version. */
  constructor(cache: Cache, programKey: string, problemId: string) {
    this.jsonl = cache.jsonl('results', hashOf(programKey, problemId));
  }

  static keyOf(rulesKey: string, { input, answer }: PreparedCase, { timeMs, memoryKb, outputBytes }: Limits): string {
    return `${rulesKey} ${input.hash} ${answer.hash} ${timeMs} ${memoryKb} ${outputBytes}`;
  }

  get isEmpty(): boolean {
    return this.jsonl.size === 0;
  }

  get(key: string): Outcome | undefined {
    const [outcome, judgedOn] = this.jsonl.get(key) ?? [];
    return judgedOn === undefined || judgedOn === thisMachine() ? outcome : undefined;
  }

  set(key: string, outcome: Outcome): void {
    // One that was killed twice may yet pass on a machine with more memory to spare.
    if (outcome.verdict === 'JE' || (outcome.verdict === 'RE' && outcome.repeats?.includes('killed'))) return;
    this.jsonl.set(key, outcome.verdict === 'TLE' ? [outcome, thisMachine()] : [outcome]);
  }
}
