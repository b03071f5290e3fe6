import { join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { EngineInUse } from '../judge/engine-recycler.ts';
import { faultOfReference } from '../judge/judge.ts';
import { lastLimit } from '../judge/time/last-limit.ts';
import { prepareTimed } from '../judge/time/prepare.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import type { CaseSupply, PreparedProblem } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import { withHintSetting } from '../model/redact.ts';
import type { Result } from '../model/report.ts';
import type { Catalog } from '../problems/catalog.ts';
import { eachFileUnder } from '../problems/folder.ts';
import { isFolder, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { referencesOf } from '../submissions/single-solution.ts';

/** How long a look at the folders is trusted. */
const FRESH_MS = 3000;
const SLICE_FILES = 500;

interface Stamped {
  stamp: string;
  supply: CaseSupply;
}

/** Changes with any of the problem's files. There may be thousands, so other requests are served in between. */
async function stampOfFiles(problem: Problem): Promise<string> {
  if (problem.zip) return hashOf(problem, stampOf(problem.zip));
  const stamps: string[] = [];
  for (const name of eachFileUnder(problem.dir))
    if (stamps.push(`${name} ${stampOf(join(problem.dir, name))}`) % SLICE_FILES === 0) await yieldTurn();
  return hashOf(problem, stamps);
}

/** The problems as they are on disk now. A change is picked up without a restart. */
export class ProblemRegistry {
  private readonly catalog: Catalog;
  private readonly warn: (text: string) => void;
  private problems: Problem[];
  private lookedAt = Date.now();
  private complaint = '';
  private readonly ready = new Map<string, { inUse: EngineInUse; checkedAt: number; look: Promise<Stamped> }>();

  constructor(catalog: Catalog, problems: Problem[], warn: (text: string) => void) {
    this.catalog = catalog;
    this.problems = problems;
    this.warn = warn;
  }

  /** Reads the problems again. If their files have mistakes, those are thrown and the last good ones stay. */
  async reload(): Promise<void> {
    this.lookedAt = Date.now();
    const loaded = await this.catalog.load(await this.catalog.names());
    this.problems = loaded;
    this.complaint = '';
  }

  async all(): Promise<Problem[]> {
    // A zip file's folder goes with the cache.
    if (Date.now() - this.lookedAt < FRESH_MS && this.problems.every(({ dir }) => isFolder(dir))) return this.problems;
    await this.reload().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      if (error.message !== this.complaint)
        this.warn(`the problems stay as they were until this is mended:\n${error.message}`);
      this.complaint = error.message;
    });
    return this.problems;
  }

  async find(id: string): Promise<Problem | undefined> {
    return (await this.all()).find((problem) => problem.id === id.normalize());
  }

  /** As of the last look at the folders. */
  lastSeen(id: string): Problem | undefined {
    return this.problems.find((problem) => problem.id === id);
  }

  has(id: string): boolean {
    return this.lastSeen(id) !== undefined;
  }

  /** A stored result under its problem's setting for hints, as of the last look at the folders. */
  withHintSetting(result: Result, id: string): Result {
    return withHintSetting(
      result,
      this.problems.find((problem) => problem.id === id),
    );
  }

  forget(id: string): void {
    this.ready.delete(id);
  }

  private async prepare(problem: Problem, { engine, judge }: EngineInUse): Promise<PreparedProblem> {
    const supply = engine.cache.untilLoss(() =>
      prepareTimed(engine, problem, { warn: this.warn }).catch((error: unknown) => {
        throw error instanceof InputError ? new JudgeError(error.message) : error;
      }),
    );
    await supply();
    for (const reference of referencesOf([problem], engine.languages)) {
      const fault = faultOfReference(await judge.judge(problem, supply, reference, {}));
      if (fault) throw new JudgeError(fault);
    }
    return supply();
  }

  private async lookAgain(problem: Problem, inUse: EngineInUse, last?: Promise<Stamped>): Promise<Stamped> {
    const known = await last?.catch(() => undefined);
    // Another command may have measured an automatic limit again.
    const stamp = hashOf(await stampOfFiles(problem), problem.limits.auto && lastLimit(inUse.engine.cache, problem));
    if (known?.stamp === stamp) return known;
    const make = (): Promise<PreparedProblem> =>
      this.prepare(problem, inUse).catch((error: unknown) => {
        // The cause may pass, as a busy machine does, so the next look tries again.
        made.stamp = '';
        throw error;
      });
    const made = { stamp, supply: inUse.engine.cache.untilLoss(make) };
    return made;
  }

  /** It gives the cases once the reference has been accepted on them. */
  supplyOf(problem: Problem, inUse: EngineInUse): CaseSupply {
    let known = this.ready.get(problem.id);
    if (known?.inUse !== inUse) known = undefined;
    if (!known || Date.now() - known.checkedAt >= FRESH_MS) {
      known = { inUse, checkedAt: Date.now(), look: this.lookAgain(problem, inUse, known?.look) };
      // Whoever asks for the cases gets the error.
      known.look.catch(() => {});
      this.ready.set(problem.id, known);
    }
    const { look } = known;
    return async () => (await look).supply();
  }
}
