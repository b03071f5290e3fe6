import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { seededSource } from '../../src/modules/random.ts';
import { Database } from '../../src/server/store/database.ts';
import { courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { SUM_C, umpire, until } from '../support/umpire.ts';

const FLAGS = ['--submit-rate', '100000'];

test('killed at random moments through 500 submissions, it gives each that it acknowledged its one right result', async () => {
  const { dir, teacher, one, two } = await courseWithUsers();
  const random = seededSource(9);
  const acknowledged = new Map();
  let interruptedWork = 0;
  for (let sent = 0; acknowledged.size < 500; ) {
    const server = await startServer(dir, FLAGS);
    const killAt = acknowledged.size + random.int(20, 100);
    const keepSubmitting = async ({ token }) => {
      for (;;) {
        const isRight = sent++ % 2 === 0;
        const { status, json } = await server.submit(token, `${isRight ? SUM_C : WRONG}// ${sent % 40}`);
        expect([status, acknowledged.has(json.id)]).toEqual([202, false]);
        acknowledged.set(json.id, isRight ? 'AC' : 'WA');
        if (acknowledged.size === killAt) setTimeout(() => server.stop('SIGKILL'), random.int(0, 30));
      }
    };
    const ends = await Promise.allSettled([one, two, teacher].map(keepSubmitting));
    expect(ends.map(({ reason }) => reason.name)).toEqual(Array(3).fill('TypeError'));
    await server.ended;
    interruptedWork += new Database(join(dir, 'umpire-data')).all('SELECT id FROM submissions WHERE NOT done').length;
  }
  expect(interruptedWork).toBeGreaterThan(0);
  const server = await startServer(dir, FLAGS);
  try {
    for (const [id, verdict] of acknowledged)
      expect((await server.verdict(teacher.token, id)).verdict, `submission ${id}`).toBe(verdict);
  } finally {
    await server.stop();
  }
});

test('a disk that takes no more gives an error and no 202, and a backup of the running server holds all', async () => {
  const { dir, one } = await courseWithUsers();
  const server = await startServer(dir, FLAGS);
  const limitFiles = (bytes) => execa('prlimit', ['--pid', String(server.pid), `--fsize=${bytes}:`]);
  try {
    const first = (await server.submit(one.token, SUM_C)).json.id;
    await server.verdict(one.token, first);
    await limitFiles(1);
    expect(await server.submit(one.token, WRONG)).toMatchObject({
      status: 503,
      json: { error: expect.stringContaining('nothing was saved') },
    });
    await limitFiles('unlimited');
    expect((await server.verdict(one.token, (await server.submit(one.token, SUM_C)).json.id)).verdict).toBe('AC');
    expect([
      (await umpire(dir, ['backup', 'copy'])).exitCode,
      (await umpire(dir, ['backup', 'copy'])).exitCode,
    ]).toEqual([0, 2]);
  } finally {
    await server.stop();
  }
  const restored = await startServer(dir, ['--data', 'copy']);
  const history = await until(async () => (await restored.call(one.token, 'GET', '/api/submissions')).json).finally(
    restored.stop,
  );
  expect(history.map(({ verdict }) => verdict)).toEqual(['AC', 'AC']);
});
