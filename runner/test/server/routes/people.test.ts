import { afterAll, beforeAll, expect, test } from 'vitest';
import { hashPassword, isPassword, NotChecked } from '../../../src/server/store/secrets.ts';
import { canvasCsv, moodleCsv } from '../../support/rosters.ts';
import { courseWithUsers, startServer, WRONG } from '../../support/server.ts';
import { SUM_C, umpire } from '../../support/umpire.ts';

let dir, server, teacher, one, two, week;
const hours = (count) => new Date(Date.now() + count * 3_600_000).toISOString();
const base64 = (text) => Buffer.from(text).toString('base64');
const ask = (method, path, body) => server.call(teacher.token, method, `/api/${path}`, body);
const user = (name) => `users/${encodeURIComponent(name)}`;
const signIn = (name, password) => server.call(undefined, 'POST', '/api/session', { name, password });
const statusAs = async (token) => (await server.call(token, 'GET', '/api/problems')).status;
const grades = async () => (await ask('GET', `assignments/${week.id}/grades.csv`)).text;

/** Makes a student, and returns them with the token of a session. */
async function student(name, fullName = '') {
  const [{ password }] = (await ask('POST', 'users', { roster: base64(`Roll No,Name\n${name},${fullName}`) })).json;
  return { name, password, token: /=([^;]+)/.exec((await signIn(name, password)).headers.get('set-cookie'))[1] };
}

async function solve({ token }, source) {
  const { id } = (await server.submit(token, source)).json;
  await server.verdict(token, id);
  return id;
}

beforeAll(async () => {
  const course = await courseWithUsers();
  ({ dir, teacher, one, two } = course);
  server = await startServer(course.dir);
  week = (
    await ask('POST', 'assignments', { title: 'Week 1/2', problems: ['sum'], opensAt: hours(-1), deadline: hours(1) })
  ).json;
});
afterAll(() => server.stop());

test('an id with slashes signs in, is reset and is exported, and its marks follow a rename', async () => {
  const asha = await student('CS/2026/001', 'Asha Rao');
  const id = await solve(asha, SUM_C);
  expect(await grades()).toContain('CS/2026/001,Asha Rao,100,100');
  const page = await ask('GET', `assignments/${week.id}/feedback/CS%2F2026%2F001`);
  expect(page.headers.get('content-disposition')).toContain('CS_2026_001.html');
  const { password } = (await ask('POST', `${user(asha.name)}/password`)).json;
  expect((await ask('PUT', user(asha.name), { name: 'S01' })).json.error).toContain('"s01" already');
  await ask('PUT', user(asha.name), { name: 'Éa', fullName: 'Asha Sen' });
  expect([await statusAs(asha.token), (await signIn('éA', password)).status]).toEqual([401, 200]);
  expect(await grades()).toContain('Éa,Asha Sen,100,100');
  expect(await server.verdict(teacher.token, id)).toMatchObject({ author: 'Éa', authorName: 'Asha Sen' });
  expect((await ask('POST', 'users', { roster: base64('Roll No,Name\nCS/2026/001,Asha Rao') })).json).toEqual([]);
});

test('a preview changes nothing, and the first release’s route notices letter case', async () => {
  const before = (await ask('GET', 'users')).json;
  const { rows, gone } = (await ask('POST', 'roster/preview', { roster: base64('id,name\ns01,Sam One\nn1,New') })).json;
  expect(rows.map(({ status }) => status)).toEqual(['changed', 'new']);
  expect(gone.map(({ name }) => name)).toContain('s02');
  const clash = await ask('POST', 'users', { roster: base64('id,name\nkim,A\nKim,B') });
  expect([clash.status, clash.json.error]).toEqual([400, expect.stringContaining('"kim" on line 2')]);
  expect((await ask('GET', 'users')).json).toEqual(before);
});

test('disabling stops the token and the password, and keeps the work', async () => {
  await solve(one, WRONG);
  await ask('PUT', user('s01'), { disabled: true });
  expect([await statusAs(one.token), (await signIn('s01', one.password)).status]).toEqual([401, 403]);
  await ask('PUT', user('s01'), { disabled: false });
  expect([await statusAs(one.token), (await signIn('s01', one.password)).status]).toEqual([401, 200]);
  expect(await grades()).toContain('s01,s01,50,50');
  expect((await ask('PUT', user('teacher'), { disabled: true })).status).toBe(400);
  expect((await ask('DELETE', user('teacher'))).status).toBe(404);
});

test('a merge moves work that is still being judged, and drops nothing unasked', async () => {
  const [old, kept] = [await student('old'), await student('kept')];
  await solve(kept, WRONG);
  const extensions = [
    { user: 'old', deadline: hours(5) },
    { user: 'kept', deadline: hours(3) },
  ];
  const penalties = ['old', 'kept'].map((name) => ({ user: name, penalty: 0 }));
  const { title, problems, opensAt, deadline } = week;
  const teams = [{ name: 'T', members: ['old'] }];
  await ask('PUT', `assignments/${week.id}`, { title, problems, opensAt, deadline, extensions, penalties, teams });
  const { conflicts } = (await ask('POST', 'users/old/merge/preview', { into: 'kept' })).json;
  expect(conflicts).toMatchObject([{ table: 'extensions', from: { deadline: Date.parse(extensions[0].deadline) } }]);
  expect((await ask('POST', 'users/old/merge', { into: 'kept' })).status).toBe(409);
  const { id } = (await server.submit(old.token, SUM_C.replace('printf', 'usleep(100000); printf'))).json;
  expect((await ask('POST', 'users/old/merge', { into: 'kept', keep: 'from' })).status).toBe(200);
  expect([await statusAs(old.token), (await server.verdict(kept.token, id)).author]).toEqual([401, 'kept']);
  expect(await grades()).toContain('kept,kept,100,100');
  expect((await ask('GET', `assignments/${week.id}`)).json).toMatchObject({
    extensions: [{ user: 'kept', deadline: extensions[0].deadline }],
    penalties: [{ user: 'kept' }],
    teams: [{ members: ['kept'] }],
  });
  expect((await ask('POST', 'users', { roster: base64('id\nold') })).json).toEqual([]);

  await server.submit(kept.token, `${SUM_C}// under way`);
  expect((await ask('DELETE', 'users/kept')).status).toBe(200);
  const next = await student('next');
  expect((await server.call(next.token, 'GET', '/api/submissions')).json).toEqual([]);
  expect([await statusAs(kept.token), (await ask('GET', `submissions/${id}`)).status]).toEqual([401, 404]);
  expect(await grades()).not.toContain('kept');
});

test('manual marks and comments move in a merge, and go with a removed account', async () => {
  const manual = ['style', 'report'].map((id) => ({ id, worth: 10 }));
  const essay = (await ask('POST', 'assignments', { title: 'Essay', problems: ['sum'], opensAt: hours(-1), manual }))
    .json;
  const [first] = [await student('first'), await student('second')];
  const submission = await solve(first, SUM_C);
  const mark = (name, given) =>
    ask('PUT', `assignments/${essay.id}/review/${name}`, { given, seen: name === 'first' ? [submission] : [] });
  await mark('first', [
    { column: 'style', score: 3 },
    { column: 'report', score: 4 },
  ]);
  await mark('second', [{ column: 'style', score: 9 }]);
  await ask('PUT', `assignments/${essay.id}/comments`, { submission, file: 0, line: 1, text: 'Well named' });
  const { conflicts } = (await ask('POST', 'users/first/merge/preview', { into: 'second' })).json;
  expect(conflicts).toMatchObject([{ subject: { column: 'style' }, from: { score: 3 }, into: { score: 9 } }]);
  await ask('POST', 'users/first/merge', { into: 'second', keep: 'into' });
  const review = await ask('GET', `assignments/${essay.id}/review/second`);
  expect([review.text.includes('Well named'), review.json.own.total]).toEqual([true, 113]);
  expect((await ask('GET', `assignments/${essay.id}/grades.csv`)).text).toContain('second,second,100,9,4,113');
  expect((await ask('DELETE', 'users/second')).status).toBe(200);
});

test('a gradebook gets only sure marks, and what the teacher settles is remembered', async () => {
  await solve(await student('20260007', 'Ann Lee'), SUM_C);
  const fill = (roster, more) =>
    ask('POST', `assignments/${week.id}/gradebook.csv`, { roster: base64(roster), ...more });
  const canvas = await fill(canvasCsv('"King, Ann",55,20260007,ann', '"Student, Test",9,,'), { column: 'Week 2' });
  expect(canvas.text).toContain('55,20260007,ann,A,,20\r\n"Student, Test",9,,,A,,\r\n');
  expect(canvas.headers.get('content-disposition')).toContain('Week-1-2-gradebook.csv');
  const marks = ({ text }) =>
    text
      .trim()
      .split('\r\n')
      .slice(1)
      .map((line) => line.split(',')[4]);
  const first = moodleCsv('1,Ann Lee,ann@x.test', '2,Sam,sam@x.test');
  expect((await fill(first)).json.error).toContain('Sam on line 3');
  expect(marks(await fill(first, { skipUnmatched: true }))).toEqual(['100', '']);
  expect(marks(await fill(first, { choices: [{ id: '2', account: 's01' }] }))).toEqual(['100', '50']);
  expect(marks(await fill(moodleCsv('1,Sam,sam@x.test', '2,Ann King,ann@x.test')))).toEqual(['50', '100']);
});

test('of two columns with one title, the one at the chosen position gets the marks', async () => {
  const roster = base64('id,Quiz,Quiz\ns01,1,2');
  const fill = (more) => ask('POST', `assignments/${week.id}/gradebook.csv`, { roster, ...more });
  const { columns } = (await ask('POST', 'gradebook/preview', { roster })).json;
  expect((await fill({ position: columns.lastIndexOf('Quiz') })).text).toContain('s01,1,50');
  expect((await fill({ column: 'Quiz' })).json.error).toContain('with "column" or "position"');
  expect((await fill({ position: 9 })).status).toBe(404);
});

test('an assignment that is worth nothing overwrites no mark in a gradebook', async () => {
  const fields = { title: 'Warm-up', problems: ['sum'], opensAt: hours(-1), worth: [{ id: 'sum', worth: 0 }] };
  const { id } = (await ask('POST', 'assignments', fields)).json;
  const body = { roster: base64(canvasCsv('Sam,56,s01,')), column: 'Week 1' };
  expect((await ask('POST', `assignments/${id}/gradebook.csv`, body)).json.error).toContain('worth 0 points');
});

test('passwords are reset for all or for none, and signing out revokes a token', async () => {
  expect((await ask('POST', 'passwords', { names: ['s02', 'teacher'] })).status).toBe(404);
  expect((await server.call(two.token, 'DELETE', '/api/session')).status).toBe(200);
  expect(await statusAs(two.token)).toBe(401);
  const made = (await ask('POST', 'passwords', { names: ['s01', 's02', 'S02'] })).json;
  const tries = [...made, two].map(async ({ name, password }) => (await signIn(name, password)).status);
  expect(await Promise.all(tries)).toEqual([200, 200, 400]);
});

test('the command adds a teacher to a running server', async () => {
  const added = await umpire(dir, ['user', 'add', 'tutor', '--teacher', '--data', 'umpire-data', '--json']);
  const { name, password, token } = JSON.parse(added.stdout);
  expect([(await server.call(token, 'GET', '/api/users')).status, (await signIn(name, password)).status]).toEqual([
    200, 200,
  ]);
});

test('the queue of slow hashes is bounded, and drops those whose clients have gone', async () => {
  const stored = await hashPassword('a long password');
  const clients = Array.from({ length: 101 }, () => new AbortController());
  const check = ({ signal }) => isPassword('a long password', stored, signal).catch((error) => error);
  const checks = clients.map(check);
  expect(await checks[100]).toBeInstanceOf(NotChecked);
  for (const client of clients) client.abort();
  expect(await check(new AbortController())).toBe(true);
  expect((await Promise.all(checks)).filter((outcome) => outcome instanceof NotChecked).length).toBeGreaterThan(98);
});
