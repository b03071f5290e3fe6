import { Cache } from './cache.ts';

let shared: Cache | undefined;

/** The process's one cache. It is closed when the process exits. */
export function commandCache(): Cache {
  if (!shared) process.once('exit', () => shared?.close());
  shared ??= new Cache();
  return shared;
}
