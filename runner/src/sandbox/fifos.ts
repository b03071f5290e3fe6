import { accessSync, closeSync, open, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { execa } from 'execa';
import type { Cache } from '../storage/cache.ts';

/** Off the main thread, because opening a FIFO waits for its other end. */
export const openPath: (path: string, flags: string) => Promise<number> = promisify(open);

export async function makeFifos(cache: Cache): Promise<[string, string]> {
  const paths: [string, string] = [cache.scratchPath(), cache.scratchPath()];
  // If the cache was deleted, this error says so, and mkfifo's would not.
  accessSync(dirname(paths[0]));
  await execa('mkfifo', ['-m', '600', ...paths], { env: { PATH: '/usr/bin:/bin' } });
  return paths;
}

/** Standard input and output for each of two programs, crossed over. Node's own pipes are sockets, which won't do. */
export async function openFifoPair(cache: Cache): Promise<number[][]> {
  const [first, second] = (await makeFifos(cache)).map((path) => {
    const both = openSync(path, 'r+');
    const ends = { read: openSync(path, 'r'), write: openSync(path, 'w') };
    closeSync(both);
    rmSync(path);
    return ends;
  });
  return [
    [first.read, second.write],
    [second.read, first.write],
  ];
}
