import { existsSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { EngineRecycler } from '../../src/judge/engine-recycler.ts';
import { statementsOf } from '../../src/server/statement.ts';
import { Cache } from '../../src/storage/cache.ts';
import { folder, SUM_C, until } from '../support/umpire.ts';
import { courseWithUsers, startServer, WRONG } from './support.ts';

test('a cache that is deleted in mid-run changes no mark, and a total is rounded once', async () => {
  const thirds = `hidden: [{ input: 5 5${' 0'.repeat(5000)}, output: 10 }, { input: 10 1, output: 11 }, { input: 20 1, output: 21 }]`;
  const { dir, teacher, one } = await courseWithUsers({
    'problems/sum/cases.yaml': thirds,
    'problems/exam/cases.yaml': thirds,
  });
  const cache = join(folder(), 'cache');
  const server = await startServer(dir, ['--jobs', '1'], { env: { UMPIRE_CACHE_DIR: cache } });
  try {
    const { id } = (await server.submit(one.token, WRONG.replace(' printf', ' usleep(300000); printf'))).json;
    await until(
      async () => (await server.call(one.token, 'GET', `/api/submissions/${id}`)).json.progress?.cases.length,
    );
    // The server may write into a folder while it is being emptied.
    await rm(cache, { recursive: true }).catch((error) => expect(error.code).toBe('ENOTEMPTY'));
    const other = (await server.submit(one.token, WRONG, { problem: 'exam' })).json.id;
    for (const each of [id, other]) expect(await server.verdict(one.token, each)).toMatchObject({ score: 33.33 });
    const get = (name) => server.call(teacher.token, 'GET', `/api/assignments/all/${name}`);
    expect((await get('grades.csv')).text).toContain('33.33,33.33,66.67');
    expect((await get('standings')).json.students[0].total).toBe(66.67);
    rmSync(join(cache, 'contents'), { recursive: true });
    expect((await server.verdict(one.token, (await server.submit(one.token, SUM_C)).json.id)).verdict).toBe('AC');
  } finally {
    await server.stop();
  }
});

test('the cache is pruned each hour, but never under a task', async () => {
  vi.stubEnv('UMPIRE_CACHE_MB', '0');
  vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] });
  try {
    const cache = new Cache(folder());
    cache.writeJson('builds', 'old', 1);
    const engines = new EngineRecycler(cache, () => undefined, expect.fail);
    void engines.keepGoing(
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

test('a Kattis package’s statements are shown, without their comments', () => {
  const { en, ko } = statementsOf(
    folder({
      'problem_statement/problem.tex':
        '\\problemname{Sum}\n% SECRET\n\\section*{Input}\n  5\\% of \\(a_1\\) <b> % SECRET',
      'statement/problem.ko.md': '# 합',
    }),
  );
  expect(en).toMatch(/^<h1>Sum<\/h1>\n<h2>Input<\/h2>\n<p>5% of <math>.*<\/math> &lt;b&gt;<\/p>\n$/);
  expect(ko).toBe('<h1>합</h1>\n');
});
