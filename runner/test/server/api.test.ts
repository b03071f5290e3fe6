import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { SUM_C, until, write } from '../support/umpire.ts';

let dir, teacher, one, two, server, call, exam, wrongId;
const hours = (count) => new Date(Date.now() + count * 3_600_000).toISOString();

beforeAll(async () => {
  ({ dir, teacher, one, two } = await courseWithUsers({
    'problems/sum/provided/given.txt': 'given',
    'problems/exam/provided/given.txt': 'PROVIDED-SECRET',
  }));
  server = await startServer(dir, ['--jobs', '1']);
  call = server.call;
  exam = (
    await call(teacher.token, 'POST', '/api/assignments', {
      title: 'EXAM-TITLE',
      problems: ['exam'],
      opensAt: hours(1),
    })
  ).json;
  wrongId = (await server.submit(one.token, `${WRONG}// SOURCE-SECRET`)).json.id;
  await server.verdict(one.token, wrongId);
});
afterAll(() => server.stop());

test('a student sees only the verdicts of hidden cases, and a teacher everything', async () => {
  const [own, whole] = [await server.verdict(one.token, wrongId), await server.verdict(teacher.token, wrongId)];
  expect(own).toMatchObject({
    author: 's01',
    problem: 'sum',
    verdict: 'WA',
    score: 50,
    message: 'hidden/1: wrong answer on a hidden case',
  });
  expect(own.cases[1]).toMatchObject({ cpuMs: null, wallMs: 0, memoryKb: null });
  expect([JSON.stringify(own).includes('98765'), whole.cases[1].stderr]).toEqual([false, '987654']);
  expect((await call(one.token, 'GET', '/api/problems')).json).toMatchObject([{ id: 'sum', bestScore: 50 }]);
});

test('every route, as each kind of user, keeps every secret', async () => {
  const { paths } = (await call(undefined, 'GET', '/api/openapi.json')).json;
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { tags }]) => [method.toUpperCase(), path, tags[0]]),
  );
  const forStudents = operations
    .filter(([, , access]) => access !== 'teacher')
    .map(([method, path]) => `${method} ${path.slice(5)}`);
  expect(forStudents.join(', ')).toBe(
    'POST setup, GET session, POST session, DELETE session, PUT password, GET problems, GET problems/{id}, GET problems/{id}/provided/{name}, POST submissions, GET submissions, POST trials, GET submissions/{id}, POST texts, GET assignments, GET progress, GET assignments/{id}/marks, GET openapi.json',
  );
  const body = { problem: 'exam', language: 'c', source: SUM_C, key: 'k', name: 'x', password: 'long enough!' };
  const knownIds = { problems: ['exam', 'sum'], assignments: ['all', exam.id], submissions: [wrongId] };
  for (const [method, template, access] of operations) {
    // Signing out would revoke the student's token.
    if (method === 'DELETE' && template === '/api/session') continue;
    for (const id of ['exam', 'sum', 'all', exam.id, wrongId, '..%2Fsum%2Fcases.yaml']) {
      const path = `${template.replace('{id}', id).replace('provided/{name}', 'provided/given.txt').replace('{name}', 's01')}?user=s01`;
      const as = (token) => call(token, method, path, method === 'GET' ? undefined : body);
      const [stranger, forger, student] = [await as(undefined), await as('forged'), await as(two.token)];
      if (access !== 'anyone') expect([stranger.status, forger.status], path).toEqual([401, 401]);
      if (access === 'teacher') expect(student.status, path).toBe(403);
      for (const { text, status } of [stranger, student])
        expect(`${status} ${text}`, `${method} ${path}`).not.toMatch(/^(5|202)|SECRET|EXAM-TITLE|98765|s01|"exam"/);
      if (method !== 'GET') continue;
      const isNoAssignment = /^\/api\/assignments\/\{id\}($|\/review|\/marks$)/.test(template) && id === 'all';
      const exists = !template.includes('{id}') || (knownIds[template.split('/')[2]].includes(id) && !isNoAssignment);
      expect((await as(teacher.token)).status, path).toBe(exists ? 200 : 404);
    }
  }
});

test('a trial runs the samples or one’s own input, and counts for nothing', async () => {
  const tried = async (more) =>
    server.verdict(
      two.token,
      (await call(two.token, 'POST', '/api/trials', { problem: 'sum', language: 'c', source: SUM_C, ...more })).json.id,
    );
  expect((await tried({})).cases).toMatchObject([{ group: 'samples', verdict: 'AC' }]);
  expect((await tried({ input: '30 12' })).cases).toMatchObject([{ actual: '42\n' }]);
  expect((await call(two.token, 'GET', '/api/submissions')).json).toEqual([]);
});

test('sources that are too large, or malformed, are refused', async () => {
  const statuses = [];
  for (const more of [{ source: 'x'.repeat(300_000) }, { source: 5 }, { language: 'cobol' }, { problem: 'gone' }])
    statuses.push((await server.submit(one.token, SUM_C, more)).status);
  expect(statuses).toEqual([413, 400, 400, 404]);
});

test('a session cookie is useless to another site, and no secret is stored as it is', async () => {
  const cookie = (await call(undefined, 'POST', '/api/session', { name: 'S01', password: one.password })).headers.get(
    'set-cookie',
  );
  expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
  const [pair] = cookie.split(';');
  const leave = async (headers) =>
    (await call(undefined, 'DELETE', '/api/session', undefined, { cookie: pair, ...headers })).status;
  const stored = readdirSync(join(dir, 'umpire-data'))
    .map((name) => readFileSync(join(dir, 'umpire-data', name), 'latin1'))
    .join('');
  expect([
    stored.includes('s01'),
    ...[one.password, one.token, pair.split('=')[1]].map((secret) => stored.includes(secret)),
  ]).toEqual([true, false, false, false]);
  expect([await leave({}), await leave({ 'x-umpire': '1' }), await leave({ 'x-umpire': '1' })]).toEqual([
    403, 200, 401,
  ]);
  expect(
    (
      await call(
        undefined,
        'POST',
        '/api/session',
        { name: 's01', password: one.password },
        { 'content-type': 'text/plain' },
      )
    ).status,
  ).toBe(415);
  expect((await call(undefined, 'GET', '/')).headers.get('content-security-policy')).toMatch(
    /^default-src 'none';(?!.*unsafe)/,
  );
});

test('guessing one account’s password locks out no classmate at the same address', async () => {
  const signIn = async (name, password) => (await call(undefined, 'POST', '/api/session', { name, password })).status;
  const guesses = await Promise.all(Array.from({ length: 12 }, () => signIn('s02', 'guess')));
  expect([guesses.filter((status) => status === 429).length, await signIn('s01', one.password)]).toEqual([2, 200]);
});

test('the time of receipt decides the deadline, and a rejudge follows the changed problem', async () => {
  const { receivedAt } = (await call(one.token, 'GET', `/api/submissions/${wrongId}`)).json;
  const { id } = (
    await call(teacher.token, 'POST', '/api/assignments', {
      title: 'Week 1',
      problems: ['sum'],
      opensAt: hours(-1),
      deadline: receivedAt,
    })
  ).json;
  const lateId = (await server.submit(one.token, SUM_C)).json.id;
  expect((await server.verdict(one.token, lateId)).score).toBe(100);
  expect((await call(one.token, 'GET', '/api/problems')).json).toContainEqual(
    expect.objectContaining({ id: 'sum', bestScore: 50, bestLateScore: 100 }),
  );
  const grades = async () => (await call(teacher.token, 'GET', `/api/assignments/${id}/grades.csv`)).text;
  expect(await grades()).toMatch(/s01,s01,50,50,.*\r\ns02,s02,missing,,/);
  write(dir, { 'problems/sum/problem.yaml': 'groups: { hidden: { points: 10 } }' });
  await until(async () => (await grades()).includes('the points of sum have changed'), 'the refusal');
  expect(await call(teacher.token, 'POST', '/api/problems/sum/rejudge')).toMatchObject({
    status: 202,
    json: { submissions: 2 },
  });
  await until(
    async () => (await call(teacher.token, 'GET', '/api/problems/sum/rejudge')).json.rejudge.state === 'applied',
  );
  expect(await grades()).toContain('s01,s01,5,5,');
});

test('one student’s flood is limited, and holds up no other', async () => {
  const slow = (at) => `${SUM_C.replace('printf', 'usleep(100000); printf')}// ${at}`;
  const flood = [];
  while (flood.at(-1)?.status !== 429 && flood.length < 40)
    flood.push(await server.submit(two.token, slow(flood.length)));
  expect(flood.length).toBeLessThan(40);
  expect(flood.slice(0, -1).map(({ status }) => status)).toEqual(Array(flood.length - 1).fill(202));
  expect(flood.length).toBeGreaterThan(25);
  await server.verdict(one.token, (await server.submit(one.token, `${SUM_C}// other`)).json.id);
  const done = (await call(two.token, 'GET', '/api/submissions')).json.filter(({ status }) => status === 'done');
  expect(done.length).toBeLessThan(flood.length / 2);
});
