import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EXIT } from '../src/cli/exit.ts';
import { makeProgram } from '../src/cli/program.ts';
import * as library from '../src/index.ts';
import { startServer } from './support/server.ts';
import { surfaceOf } from './support/surface.ts';
import { FIXTURES, folder, ROOT, read, report } from './support/umpire.ts';

/** What depends on the machine, or is wording that may improve. */
const VOLATILE = ['sandbox', 'cpuMs', 'wallMs', 'memoryKb', 'reused', 'message', 'hint', 'reason', 'comment', 'text'];
const lasting = (text) => JSON.parse(text, (key, value) => (VOLATILE.includes(key) ? undefined : value));

describe.each(readdirSync(join(FIXTURES, 'releases')))('what release %s stored', (release) => {
  const stored = join(FIXTURES, 'releases', release);
  const copyOf = (part, dir = folder()) => {
    if (existsSync(join(stored, part))) cpSync(join(stored, part), dir, { recursive: true });
    return dir;
  };
  const { name, password, token, answers } = JSON.parse(read(stored, 'server.json'));
  let dir, env, server;
  const get = async (path) => (await server.call(token, 'GET', path)).json;

  beforeAll(async () => {
    dir = copyOf('workspace');
    env = { XDG_STATE_HOME: copyOf('state') };
    server = await startServer(dir, ['--data', copyOf('data')], { env });
  });
  afterAll(() => server.stop());

  test('its workspace gives every field of its report, with the same generated cases and marks', async () => {
    const graded = await report(dir, ['grade'], { env });
    expect(graded).toMatchObject(lasting(read(stored, 'report.json')));
    expect(graded.stderr).not.toContain('was measured');
  });

  if (existsSync(join(stored, 'term.json')))
    test('its kept marks make the same table of the term, and grades.csv has the same columns', async () => {
      expect(await report(dir, ['term'])).toMatchObject(lasting(read(stored, 'term.json')));
      const columnsIn = (...path) => read(...path, 'grades.csv').split(/\r?\n/)[0];
      expect(columnsIn(dir, 'reports')).toBe(columnsIn(stored));
    });

  test('its commands, options, exit codes, exports, keys, routes and fields are all there', async () => {
    const now = surfaceOf(
      ROOT,
      makeProgram(() => {}),
      EXIT,
      library,
      await get('/api/openapi.json'),
    );
    const promised = read(FIXTURES, 'surfaces', `${release}.txt`).trim().split('\n');
    expect(promised.filter((line) => !now.includes(line))).toEqual([]);
  });

  test('its database opens whole', async () => {
    const signIn = await server.call(undefined, 'POST', '/api/session', { name: name.toUpperCase(), password });
    expect(signIn.status).toBe(200);
    for (const [path, answer] of Object.entries(answers)) expect(await get(path)).toMatchObject(answer);
  });

  test('its assignment counts work from before the opening only if that release did', async () => {
    const [{ title, problems }] = answers['/api/assignments'];
    const opensAt = new Date(Date.parse(answers['/api/submissions'][0].receivedAt) + 1).toISOString();
    const body = { title, problems, opensAt, deadline: '2099-01-01T00:00:00Z', extensions: [] };
    expect((await server.call(token, 'PUT', '/api/assignments/1', body)).status).toBe(200);
    const { students } = await get('/api/assignments/1/standings');
    expect(students[0].cells[0].submission).toBe(release === '0.1.0' ? 1 : null);
  });
});
