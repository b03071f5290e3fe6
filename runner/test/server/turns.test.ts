import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { giveWay, whileWatched } from '../../src/server/turns.ts';

test('work that gives way waits for watched work, even if that fails, but not for any that starts later', async () => {
  const events = [];
  let fail, end;
  const first = whileWatched(new Promise((_, reject) => (fail = reject))).catch(() => events.push('failed'));
  const background = giveWay().then(() => events.push('went on'));
  await sleep(20);
  const later = whileWatched(new Promise((resolve) => (end = resolve)));
  expect(events).toEqual([]);
  fail(new Error());
  await Promise.all([first, background]);
  expect(events).toContain('went on');
  end('marks');
  expect(await later).toBe('marks');
});
