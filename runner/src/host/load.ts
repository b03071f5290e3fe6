import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Module } from '../modules/tasks.ts';

export type Entry = (...values: unknown[]) => unknown;

/** A module's own mistake, which needs no stack trace. */
export class Misuse extends Error {}

/** Evaluates the module afresh, so that nothing it remembers from one case can change the next. */
export function loadEntry({ bundle, dir }: Module): Entry {
  process.chdir(dir);
  const require = createRequire(bundle);
  delete require.cache[bundle];
  const exported = require(bundle);
  const entry = exported?.default ?? exported;
  if (typeof entry !== 'function') throw new Misuse('must have a function as its default export');
  return entry;
}

/** What went wrong, and the line of the module's own where it did. */
export function describeFailure(error: unknown): string {
  if (error instanceof Misuse) return error.message;
  if (!(error instanceof Error)) return `threw ${String(error)}`;
  const places = [...(error.stack ?? '').matchAll(/^\s+at (?:.*? \()?(.+):(\d+):\d+\)?$/gm)];
  const own = places.find(([, path]) => !path.startsWith('node:') && path !== import.meta.filename);
  return `threw ${error.name}: ${error.message}${own ? ` (${basename(own[1])}:${own[2]})` : ''}`;
}
