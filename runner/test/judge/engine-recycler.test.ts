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
    const isKeptAfter = async (ms) => {
      await vi.advanceTimersByTimeAsync(ms);
      return existsSync(cache.path('builds', 'old'));
    };
    expect([await engines.run(() => isKeptAfter(4_000_000)), await isKeptAfter(20_000)]).toEqual([true, false]);
    expect(await engines.run(async () => 'goes on')).toBe('goes on');
  } finally {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  }
});
