/** Shares the event loop between long pieces of work and everyone's requests. */
import { setImmediate as yieldTurn } from 'node:timers/promises';

const SLICE_MS = 10;

/** Long work awaits this between its steps. */
export type Pause = () => Promise<unknown> | undefined;

const watched = new Set<Promise<unknown>>();

/** Runs work for a page that somebody is looking at. Exports and rejudges stand still until it ends. */
export function whileWatched<Value>(work: Promise<Value>): Promise<Value> {
  watched.add(work);
  return work.finally(() => watched.delete(work));
}

/** Lets requests in, and waits for the watched work that is then under way. Later work cannot keep it waiting. */
export async function giveWay(): Promise<void> {
  await yieldTurn();
  await Promise.allSettled(watched);
}

/** A pause that takes a break only once the work has gone on for a slice of time. */
export function slices(takeBreak: () => Promise<unknown> = yieldTurn): Pause {
  let resumedAt = performance.now();
  return () =>
    performance.now() - resumedAt < SLICE_MS ? undefined : takeBreak().then(() => (resumedAt = performance.now()));
}
