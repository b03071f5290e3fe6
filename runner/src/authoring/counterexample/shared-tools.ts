import { serialize } from 'node:v8';
import { ProblemTools } from '../../cases/problem-tools.ts';
import { type Asked, type Case, type Expected, type Given, leavesOf, mapLeaves } from '../../model/case.ts';
import type { Limits } from '../../model/limits.ts';
import type { Group, Recipe } from '../../model/problem.ts';
import type { Trace } from '../../modules/random.ts';
import type { Tasks } from '../../modules/tasks.ts';
import { hashOfData } from '../../storage/content.ts';
import { type Data, discardAll, isData, readAll } from '../../storage/data.ts';
import { memo } from '../../storage/memo.ts';

const MAX_BYTES = 64 * 2 ** 20;
/** Roughly what an entry takes besides its data. */
const ENTRY_BYTES = 8192;
const MAX_TRACE_BYTES = 2048;

/** Generates, validates and answers each input once for a whole class. Sharing saves time, and changes no result. */
export class SharedTools extends ProblemTools {
  private readonly made = new Map<string, Promise<unknown>>();
  private bytes = 0;

  /** The data is read into memory, so that no caller's discarding takes it from another. */
  private once<T>(key: unknown[], make: () => Promise<T>): Promise<T> {
    return memo(this.made, hashOfData(key), async () => {
      const value = await make();
      const held = mapLeaves(value, isData, readAll);
      discardAll(value);
      this.bytes += leavesOf<Data>(held, isData).reduce((sum, { length }) => sum + length, ENTRY_BYTES);
      if (this.bytes > MAX_BYTES) {
        this.made.clear();
        this.bytes = 0;
      }
      return held;
    }) as Promise<T>;
  }

  override generate(
    recipe: Recipe,
    seed: number,
    replay?: { trace?: Trace; record?: boolean },
  ): Promise<Tasks['generate']['reply']> {
    const choices = serialize(replay);
    const generate = (): Promise<Tasks['generate']['reply']> => super.generate(recipe, seed, replay);
    // A long trace takes much memory, and few solutions come to the same one.
    if (replay && (!replay.trace || choices.length > MAX_TRACE_BYTES)) return generate();
    return this.once(['generate', recipe, seed, choices], generate);
  }

  override validate(given: Given<Data>, group: Group): Promise<Tasks['validate']['reply']> {
    return this.once(['validate', given, group.name, group.validators], () => super.validate(given, group));
  }

  override answer(item: Case<Data>, asked: Asked, limits: Limits): Promise<Expected<Data>> {
    return this.once(['answer', item, asked, limits], () => super.answer(item, asked, limits));
  }
}
