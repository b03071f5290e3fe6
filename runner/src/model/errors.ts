/** Bad usage or a bad file, with every mistake that was found. */
export class InputError extends Error {
  readonly mistakes: string[];

  constructor(mistakes: string | string[]) {
    const list = [mistakes].flat();
    super(list.join('\n'));
    this.mistakes = list;
  }
}

/** Bad usage whose message quotes nothing of a problem, so that a student may see it. */
export class Refusal extends InputError {}

/** A fault of the judge, a toolchain or a problem's own programs: never the author's. It becomes `JE`. */
export class JudgeError extends Error {}

/** Part of the cache was deleted under work that needed it. What that work found says nothing, so it is done again. */
export class CacheLoss extends JudgeError {
  constructor() {
    super('part of the cache was deleted while it was in use; judge this again');
  }
}

/** The judge was closed while work was under way. */
export class Interrupted extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}

/** The cause of a failed file operation, without Node's code and call name around it. */
export function causeOf(error: unknown): string {
  return /^E[A-Z]+: (.*?), \w+/.exec(messageOf(error))?.[1] ?? messageOf(error);
}

/** Whether it is a judge error that doing the work again would not mend. */
export function isFault(error: unknown): error is JudgeError {
  return error instanceof JudgeError && !(error instanceof CacheLoss);
}

/** Adds the place to a judge error, and lets any other pass. */
export function rethrowAt(place: string): (error: unknown) => never {
  return (error) => {
    throw isFault(error) ? new JudgeError(`${place}: ${error.message}`) : error;
  };
}

/** Runs every step, so that one report holds the mistakes of them all. */
export async function gatherMistakes<T>(steps: (() => T | Promise<T>)[]): Promise<T[]> {
  const values: T[] = [];
  const mistakes: string[] = [];
  for (const step of steps) {
    try {
      values.push(await step());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.push(...error.mistakes);
    }
  }
  if (mistakes.length > 0) throw new InputError(mistakes);
  return values;
}
