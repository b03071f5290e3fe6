import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startServer } from './support/server.ts';
import { FIXTURES, folder, read, report } from './support/umpire.ts';

/** What depends on the machine, or is wording that may improve. */
const VOLATILE = ['sandbox', 'cpuMs', 'wallMs', 'memoryKb', 'reused', 'message', 'hint', 'reason', 'comment'];
const lasting = (text) => JSON.parse(text, (key, value) => (VOLATILE.includes(key) ? undefined : value));

describe.each(readdirSync(join(FIXTURES, 'releases')))('what release %s stored', (release) => {
  const stored = join(FIXTURES, 'releases', release);
  const copyOf = (part, dir = folder()) => {
    cpSync(join(stored, part), dir, { recursive: true });
    return dir;
  };

  test('its workspace gives every field of its report, with the same generated cases and marks', async () => {
    expect(await report(copyOf('workspace'), ['grade'])).toMatchObject(lasting(read(stored, 'report.json')));
  });

  test('its database opens whole', async () => {
    const { name, password, token, answers } = JSON.parse(read(stored, 'server.json'));
    const server = await startServer(copyOf('workspace'), ['--data', copyOf('data')]);
    try {
      expect(
        (await server.call(undefined, 'POST', '/api/session', { name: name.toUpperCase(), password })).status,
      ).toBe(200);
      for (const [path, answer] of Object.entries(answers))
        expect((await server.call(token, 'GET', path)).json).toMatchObject(answer);
    } finally {
      await server.stop();
    }
  });
});
