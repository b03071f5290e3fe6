import { expect, test } from 'vitest';
import { folder, report } from '../support/umpire.ts';
import { mutated } from './attempts.ts';

const HEAD = `#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
void *spin(void *ms) {
  struct timespec used;
  do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used); while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < (long)ms);
  return 0;
}
`;
const inC = (body) => `${HEAD}int main(void) { ${body} puts("1"); }`;
const IN_TURN =
  'for (int i = 0; i < 30; i++) { pthread_t t; pthread_create(&t, 0, spin, (void *)5); pthread_join(t, 0); }';
const TOGETHER =
  'pthread_t t[30]; for (int i = 0; i < 30; i++) pthread_create(t + i, 0, spin, (void *)5); for (int i = 0; i < 30; i++) pthread_join(t[i], 0);';
const ASKER = inC('spin((void *)100); for (int n; scanf("%d", &n) == 1 && n;) printf("%d\\n", n), fflush(stdout);');
const COPIES = 16;
const WALL_LIMIT_MS = 1500;

/** The copies of the one case run at once on one core, so each is the others' load. */
async function judge(source, files = {}, settings = '') {
  const cases = Array.from({ length: COPIES }, (_, at) => `  - { input: ${at}, output: 1 }\n`).join('');
  const dir = folder({
    'problems/p/cases.yaml': `all:\n${cases}`,
    'problems/p/problem.yaml': `limits: { time: 250ms }\n${settings}`,
    'a.c': source,
    ...files,
  });
  const { results } = await report(dir, ['run', 'a.c', '--jobs', String(COPIES)], { through: ['taskset', '-c', '0'] });
  return results[0].cases.filter(({ verdict }) => verdict !== 'SKIP');
}

test.each([
  ['a right program', 'spin((void *)150);', 'AC', undefined],
  ['one whose threads end one after another', IN_TURN, 'AC', undefined],
  ['a slow one', 'spin((void *)400);', 'TLE', /^stopped after .* of CPU time/],
  ['one that sleeps', 'sleep(5);', 'TLE', /wall limit/],
  ['one that sleeps after its threads kept each other waiting', `${TOGETHER} sleep(3);`, 'TLE', /wall limit/],
])('on a crowded core, %s gets its own verdict', async (_, body, verdict, message) => {
  const cases = await judge(inC(body));
  expect(new Set(cases.map((item) => item.verdict))).toEqual(new Set([verdict]));
  if (message) expect(cases[0].message).toMatch(message);
  expect(Math.max(...cases.map(({ wallMs }) => wallMs))).toBeGreaterThanOrEqual(WALL_LIMIT_MS);
});

test.each([
  [
    'a program',
    'talk.c',
    `${HEAD}int main(void) { spin((void *)150); int n; puts("7"); fflush(stdout); scanf("%d", &n); puts("0"); fflush(stdout); scanf("%d", &n); return n == 1 ? 42 : 43; }`,
    'interactor: { program: talk.c, protocol: kattis }',
  ],
  [
    'a module',
    'talk.ts',
    "export default function ({ write, readLine }) { write('7'); readLine(); write('0'); return { ok: readLine() === '1' }; }",
    'interactor: { program: talk.ts }',
  ],
])('waiting for an interactor that waits for a core does not count: %s', async (_, name, text, settings) => {
  const cases = await judge(ASKER, { [`problems/p/${name}`]: text }, settings);
  expect(cases.map(({ verdict, message }) => message ?? verdict)).toEqual(Array(COPIES).fill('AC'));
});

test('a run that hardly ever gets a core ends as a judge error', async () => {
  const dir = folder({
    'problems/p/cases.yaml': 'samples: [{ input: 1, output: 1 }]',
    'problems/p/problem.yaml': 'limits: { time: 2s }',
    'a.c': inC('spin((void *)3000);'),
  });
  // It is built with the true clock.
  await report(dir, ['run', 'a.c']);
  const { results } = await report(dir, ['run', 'a.c', '--fresh'], { env: mutated('FAST_CLOCK') });
  expect(results[0]).toMatchObject({ verdict: 'JE', message: expect.stringContaining('too busy') });
});
