import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { folder, SUM_C, until } from '../support/umpire.ts';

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
