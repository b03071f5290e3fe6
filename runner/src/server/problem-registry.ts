import { prepareProblem } from '../cases/prepare.ts';
import type { EngineInUse } from '../judge/engine-recycler.ts';
import { faultOfReference } from '../judge/judge.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import type { CaseSupply, PreparedProblem } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import type { Catalog } from '../problems/catalog.ts';
import { stampOfFolder } from '../problems/folder.ts';
import { isFolder, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { referencesOf } from '../submissions/single-solution.ts';

/** How long a look at the folders is trusted. */
const FRESH_MS = 3000;

/** The problems as they are on disk now. A change is picked up without a restart. */
export class ProblemRegistry {
  private readonly catalog: Catalog;
  private readonly warn: (text: string) => void;
  private problems: Problem[];
  private lookedAt = Date.now();
  private complaint = '';
  private readonly ready = new Map<
    string,
    { inUse: EngineInUse; stamp: string; checkedAt: number; supply: CaseSupply }
  >();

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

  forget(id: string): void {
    this.ready.delete(id);
  }

  private async prepare(problem: Problem, { engine, judge }: EngineInUse): Promise<PreparedProblem> {
    const supply = engine.cache.untilLoss(() =>
      prepareProblem(engine, problem).catch((error: unknown) => {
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

  /** It gives the cases once the reference has been accepted on them. */
  supplyOf(problem: Problem, inUse: EngineInUse): CaseSupply {
    if (this.ready.get(problem.id)?.inUse !== inUse) this.forget(problem.id);
    const known = this.ready.get(problem.id);
    if (known && Date.now() - known.checkedAt < FRESH_MS) return known.supply;
    const stamp = hashOf(problem, problem.zip ? stampOf(problem.zip) : stampOfFolder(problem.dir));
    const make = (): Promise<PreparedProblem> =>
      this.prepare(problem, inUse).catch((error: unknown) => {
        // The cause may pass, as a busy machine does, so the next look tries again.
        const entry = this.ready.get(problem.id);
        if (entry) entry.stamp = '';
        throw error;
      });
    const supply = known?.stamp === stamp ? known.supply : inUse.engine.cache.untilLoss(make);
    this.ready.set(problem.id, { inUse, stamp, checkedAt: Date.now(), supply });
    return supply;
  }
}
