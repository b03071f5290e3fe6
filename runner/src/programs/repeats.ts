import type { Outcome } from '../model/report.ts';
import type { Facts, Runner } from '../sandbox/launch.ts';
import type { Slots } from '../sandbox/slots.ts';

/** A program may run this far past its time limit, so that we can tell a near miss from a clear one. */
export const GRACE = 1.1;

const MAX_REPEATS = 2;

export interface Attempt<T> {
  facts: Facts;
  /** Whether time was the only thing wrong with it. */
  timedOut: boolean;
  value: T;
}

function isNearLimit({ stopped, cpuMs }: Facts, timeMs: number): boolean {
  return stopped === null && cpuMs !== null && cpuMs <= timeMs * GRACE;
}

/** A SIGKILL that the judge did not send may be a watchdog's, such as earlyoom on a machine short of memory. */
export function wasKilled({ signal, stopped }: Facts): boolean {
  return signal === 'SIGKILL' && stopped === null;
}

/** Runs an attempt in a slot, and again where the machine rather than the program may be why it failed. `first` was made already. */
export async function withRepeats<T>(
  slots: Slots,
  timeMs: number,
  attempt: (runner: Runner) => Promise<Attempt<T>>,
  first?: Attempt<T>,
): Promise<{ value: T; repeats: NonNullable<Outcome['repeats']> }> {
  const repeats: NonNullable<Outcome['repeats']> = [];
  for (;;) {
    const alone = repeats.includes('killed');
    const { facts, timedOut, value } =
      first && repeats.length === 0 ? first : await (alone ? slots.useAlone(attempt) : slots.use(attempt));
    if (timedOut && isNearLimit(facts, timeMs) && repeats.length < MAX_REPEATS) {
      repeats.push('near-limit');
    } else if (wasKilled(facts) && !alone) {
      repeats.push('killed');
    } else {
      return { value, repeats };
    }
  }
}
