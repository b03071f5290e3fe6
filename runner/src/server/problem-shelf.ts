import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { prepareProblem } from '../cases/prepare.ts';
import { faultOfReference } from '../judge/judge.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import type { PreparedProblem } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import type { Catalog } from '../problems/catalog.ts';
import type { Shift } from '../queue/shifts.ts';
import { isFolder, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { referencesOf } from '../submissions/own.ts';

/** How long a look at the folders is trusted. */
const FRESH_MS = 3000;

/** The problems as they are on disk now. A change is picked up without a restart. */
export class ProblemShelf {
  private readonly catalog: Catalog;
  private readonly warn: (text: string) => void;
  private problems: Problem[];
  private lookedAt = Date.now();
  private complaint = '';
  private readonly ready = new Map<
    string,
    { shift: Shift; stamp: string; checkedAt: number; prepared: Promise<PreparedProblem> }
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

  private async prepare(problem: Problem, { engine, judge }: Shift): Promise<PreparedProblem> {
    const prepared = await prepareProblem(engine, problem).catch((error: unknown) => {
      throw error instanceof InputError ? new JudgeError(error.message) : error;
    });
    for (const reference of referencesOf([problem], engine.languages)) {
      const fault = faultOfReference(await judge.judge(problem, Promise.resolve(prepared), reference, {}));
      if (fault) throw new JudgeError(fault);
    }
    return prepared;
  }

  /** With its cases made and its reference accepted. */
  prepared(problem: Problem, shift: Shift): Promise<PreparedProblem> {
    if (this.ready.get(problem.id)?.shift !== shift) this.forget(problem.id);
    const known = this.ready.get(problem.id);
    if (known && Date.now() - known.checkedAt < FRESH_MS) return known.prepared;
    const files = (readdirSync(problem.dir, { recursive: true }) as string[]).sort();
    const stamp = hashOf(
      problem,
      files.map((name) => stampOf(join(problem.dir, name))),
    );
    const entry = {
      shift,
      stamp,
      checkedAt: Date.now(),
      prepared: known?.stamp === stamp ? known.prepared : this.prepare(problem, shift),
    };
    this.ready.set(problem.id, entry);
    // The cause may pass, as a busy machine does, so the next look tries again.
    entry.prepared.catch(() => {
      entry.stamp = '';
    });
    return entry.prepared;
  }
}
