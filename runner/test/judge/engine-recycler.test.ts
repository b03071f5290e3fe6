import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { EngineRecycler } from '../../src/judge/engine-recycler.ts';
import { Cache } from '../../src/storage/cache.ts';
import { folder } from '../support/umpire.ts';

test('the cache is pruned each hour, but never under a task', async () => {
  vi.stubEnv('UMPIRE_CACHE_MB', '0');
  vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] });
  try {
    const cache = new Cache(folder());
    cache.writeJson('builds', 'old', 1);
    const engines = new EngineRecycler(cache, () => undefined, expect.fail);
    void engines.runForever(
      (work) => work({}),
      async () => {},
    );
    const isKept = async () => existsSync(cache.path('builds', 'old'));
    const underTask = await engines.run(() => vi.advanceTimersByTimeAsync(4_000_000).then(isKept));
    await vi.advanceTimersByTimeAsync(20_000);
    // This task waits for the next engine, which starts once the pruning is over.
    expect([underTask, await engines.run(isKept)]).toEqual([true, false]);
  } finally {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  }
});
