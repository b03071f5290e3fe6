import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import yauzl from 'yauzl';
import { startCourse } from '../../support/course.ts';
import { COURSE, WRONG } from '../../support/server.ts';
import { folder, report, SUM_C, until, write } from '../../support/umpire.ts';

const HOMEWORK = {
  title: 'Week 1: sums',
  problems: ['sum'],
  opensAt: '2020-03-01T00:00:00Z',
  deadline: '2020-03-07T23:59:59.999-05:00',
};
const RULES = {
  worth: [{ id: 'sum', worth: 40 }],
  manual: [{ id: 'style', worth: 10 }],
  zone: 'America/New_York',
  late: { graceMs: 600_000, penalty: 5, perDay: 10, until: 3 * 86_400_000 },
  extensions: [{ user: 'dee', deadline: '2020-03-10T03:59:59.999Z' }],
  penalties: [{ user: 'gus', penalty: 30 }],
  teams: [{ name: 'red', members: ['ann', 'bob'] }],
  overrides: [
    { user: 'ann', column: 'style', score: 7 },
    { user: 'cyd', column: 'sum', adjust: -4, comment: 'UNRELEASED' },
  ],
};
const FILE = `
problems: { sum: 40 }
manual: { style: 10 }
timezone: America/New_York
extensions: { dee: 2020-03-09 }
teams: { red: [ann, bob] }
overrides: { ann: { style: { score: 7 } }, cyd: { sum: { adjust: -4, comment: UNRELEASED } } }
late: { due: 2020-03-07, grace: 10m, penalty: 5%, perDay: 10%, until: 3d, authors: { gus: 30% }, handedIn: TIMES }`;
// The clocks went forward on 8 March, so cyd is two days late after less than 24 hours.
const WORK = {
  ann: [SUM_C, '2020-03-08T05:05:00Z'],
  cyd: [SUM_C, '2020-03-09T04:30:00Z'],
  dee: [WRONG, '2020-03-09T12:00:00Z'],
  eve: [SUM_C, '2020-03-20T12:00:00Z'],
  gus: [SUM_C, '2020-03-09T12:00:00Z'],
};

let course, as, homework;
const ids = {};
const set = async (fields) => (await as('teacher', 'POST', 'assignments', fields)).json.id;
const standings = async (id) => (await as('teacher', 'GET', `assignments/${id}/standings`)).json;
const scores = async (id) =>
  Object.fromEntries((await standings(id)).students.map(({ name, cells }) => [name, cells[0].score]));
const isLate = async (name, id) => (await as(name, 'GET', `submissions/${id}`)).json.late;

beforeAll(async () => {
  course = await startCourse(['ann', 'bob', 'cyd', 'dee', 'eve', 'fay', 'gus']);
  ({ as } = course);
  for (const [name, work] of Object.entries(WORK)) ids[name] = await course.handIn(name, ...work);
  ids.early = await course.handIn('fay', SUM_C, '2020-02-01T00:00:00Z');
  homework = await set({ ...HOMEWORK, ...RULES });
});
afterAll(() => course.server.stop());

test('the server and grade give the same marks and steps for the same work and rules', async () => {
  expect(await scores(homework)).toEqual({ ann: 40, bob: 40, cyd: 26, dee: 20, eve: 0, fay: null, gus: 28 });
  const times = Object.fromEntries(Object.entries(WORK).map(([name, [, time]]) => [name, time]));
  const dir = folder({
    ...Object.fromEntries(Object.entries(COURSE).filter(([path]) => path.startsWith('problems/sum/'))),
    ...Object.fromEntries(Object.entries(WORK).map(([name, [source]]) => [`submissions/${name}/sum.c`, source])),
    'roster.csv': 'id,name\nann,ann\nbob,bob\ncyd,cyd\ndee,dee\neve,eve\nfay,fay\ngus,gus\n',
    'assignments/hw.yaml': FILE.replace('TIMES', JSON.stringify({ ...times, bob: times.ann })),
  });
  const marksIn = ({ marks: { columns, worth, authors } }) =>
    JSON.parse(JSON.stringify({ columns, worth, authors }), (key, value) => (key === 'path' ? undefined : value));
  const graded = await report(dir, ['grade', '--assignment', 'hw', '--roster', 'roster.csv']);
  const served = (await as('teacher', 'GET', `assignments/${homework}/report.json`)).json;
  expect(marksIn(served)).toEqual(marksIn(graded));
  expect([served.missing, served.adjustments]).toEqual([graded.missing, graded.adjustments]);
  expect(served.results.map(({ cases }) => cases.length)).toEqual([3, 3, 3, 3, 3]);
});

test('a student sees their own deadline and mark, and nothing that the teacher has yet to release', async () => {
  const seen = async (name) => [await as(name, 'GET', 'assignments'), await as(name, 'GET', 'progress')];
  const [list, progress] = await seen('cyd');
  expect(progress.json[0].problems).toMatchObject([
    { mark: 30, worth: 40, late: true, explanation: '40 from the tests, 2 days late −10' },
  ]);
  expect(list.text + progress.text).not.toMatch(/UNRELEASED|dee|ann|gus/);
  expect((await seen('dee'))[0].json[0].ownDeadline).toBe(RULES.extensions[0].deadline);
  expect((await seen('bob'))[1].json[0].problems[0].mark).toBe(40);
  expect(await Promise.all(['ann', 'cyd', 'dee'].map((name) => isLate(name, ids[name])))).toEqual([false, true, false]);
});

test('a client that knows no rules leaves them alone, and rules that make no sense change nothing', async () => {
  const put = (fields) => as('teacher', 'PUT', `assignments/${homework}`, { ...HOMEWORK, ...fields });
  expect((await put({ deadline: null })).json).toMatchObject(RULES);
  for (const [fields, cause] of [
    [{ extensions: [{ user: 'zed', deadline: HOMEWORK.deadline }] }, 'the class has no "zed"'],
    [{ extensions: [{ user: 'dee', deadline: HOMEWORK.opensAt }] }, 'before the deadline'],
    [{ extensions: [...RULES.extensions, ...RULES.extensions] }, 'dee is listed twice'],
    [{ teams: [...RULES.teams, { name: 'blue', members: ['bob'] }] }, 'bob is in the team "red" already'],
    [{ teams: [{ name: 'cyd', members: ['bob'] }] }, 'a student’s id too'],
    [{ manual: [{ id: 'sum', worth: 1 }] }, 'a problem has this name'],
    [{ manual: [{ id: 'style', worth: 5 }] }, 'style is worth only 5'],
    [{ overrides: [{ user: 'ann', column: 'sum', score: 1, adjust: 1 }] }, 'not both'],
    [{ deadline: null, late: { perDay: 1 } }, 'it needs the deadline'],
    [{ late: { perday: 1 } }, 'perday'],
    [{ zone: 'Mars/Base' }, 'use a zone'],
  ])
    expect(await put(fields)).toMatchObject({ status: 400, json: { error: expect.stringContaining(cause) } });
  expect((await put({})).json).toMatchObject(RULES);
});

test('a form that was opened earlier cannot undo another teacher’s extension', async () => {
  const id = await set({ ...HOMEWORK, title: 'Shared' });
  const { version } = (await as('teacher', 'GET', `assignments/${id}`)).json;
  const save = (extensions) => as('teacher', 'PUT', `assignments/${id}`, { ...HOMEWORK, extensions, version });
  expect([(await save(RULES.extensions)).status, (await save([])).status]).toEqual([200, 409]);
  expect((await as('teacher', 'GET', `assignments/${id}`)).json.extensions).toEqual(RULES.extensions);
  await as('teacher', 'DELETE', `assignments/${id}`);
});

test('each assignment counts its own period, and late work is exported as late', async () => {
  const plain = await set({ ...HOMEWORK, title: 'Plain' });
  const csv = async () => (await as('teacher', 'GET', `assignments/${plain}/grades.csv`)).text;
  expect(await csv()).toContain('eve,eve,0,0,"sum: late, 100% off"');
  expect(await csv()).toContain('fay,fay,missing');
  expect((await as('fay', 'GET', 'problems')).json.find(({ id }) => id === 'sum').bestScore).toBe(null);
  expect([await isLate('fay', ids.early), await isLate('eve', ids.eve)]).toEqual([false, true]);

  const retake = await set({
    ...HOMEWORK,
    title: 'Retake',
    opensAt: '2020-03-09T00:00:00Z',
    deadline: '2020-04-01T00:00:00Z',
  });
  expect(await scores(retake)).toEqual({ ann: null, bob: null, cyd: 100, dee: 50, eve: 100, fay: null, gus: 100 });
  expect(await scores(plain)).toMatchObject({ ann: 0, cyd: null, eve: null });
  // An extension and a last day for late work outlast the next opening.
  expect(await scores(homework)).toMatchObject({ cyd: 26, dee: 20, eve: null });
  expect(await isLate('eve', ids.eve)).toBe(false);
  const own = (await as('eve', 'GET', 'progress')).json;
  expect(own.map(({ problems }) => problems[0].mark)).toEqual([null, null, 100]);
  const term = (await as('teacher', 'GET', 'term.csv')).text;
  expect(term).toContain('Week 1: sums (out of 50),Plain (out of 100),Retake (out of 100),total (out of 250)');
  expect(term).toMatch(/ann,ann,47,0,missing,47,.*cyd,cyd,open,missing,100,open,/s);
  for (const id of [plain, retake]) await as('teacher', 'DELETE', `assignments/${id}`);
});

test('the feedback pages come as one zip file, under the assignment’s name', async () => {
  const response = await fetch(`${course.server.url}/api/assignments/${homework}/feedback.zip`, {
    headers: { authorization: `Bearer ${course.tokens.teacher}` },
  });
  expect(response.headers.get('content-disposition')).toMatch(/''Week-1-sums-feedback\.zip$/);
  const archive = await promisify(yauzl.fromBuffer)(Buffer.from(await response.arrayBuffer()));
  const entries = [];
  await new Promise((resolve) => archive.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  expect(entries.map(({ fileName }) => fileName).join(' ')).toBe(
    'ann.html bob.html cyd.html dee.html eve.html fay.html gus.html',
  );
  const page = String(await buffer(await promisify(archive.openReadStream).call(archive, entries[1])));
  expect(page).toMatch(/the work of ann counts.*scanf/s);
  expect((await as('teacher', 'GET', `assignments/${homework}/feedback/bob`)).text).toBe(page);
});

test('report.html tells which cases failed and why, and what to do here about an open mark', async () => {
  const [page] = (await as('teacher', 'GET', `assignments/${homework}/report.html`)).text.split('</main>');
  expect(page).toMatch(/Cases that fail most.*hidden\/1.*WA on hidden: 1<.*dee.*WA, hidden\/1: .*987655/s);
  expect(page).toContain('opens the marking page');
  expect(page).not.toContain('run again');
});

test('old marks stand after the cases change, but an export never mixes old and new', async () => {
  const csv = () => as('teacher', 'GET', `assignments/${homework}/grades.csv`);
  const before = (await csv()).text;
  write(course.dir, { 'problems/sum/cases.yaml': COURSE['problems/sum/cases.yaml'].replace('987654', '7') });
  await until(async () => (await standings(homework)).problems[0].outdated, 'the change to be seen');
  expect((await csv()).text).toBe(before);
  await course.handIn('fay', WRONG, '2020-03-02T00:00:00Z');
  expect(await csv()).toMatchObject({ status: 409, text: expect.stringContaining('older cases') });
  expect((await as('teacher', 'GET', 'term.csv')).status).toBe(409);
  await as('teacher', 'POST', 'problems/sum/rejudge');
  await until(async () => (await csv()).status === 200, 'the rejudge');
  expect(await scores(homework)).toMatchObject({ dee: 40, fay: 40 });
});

test('a renamed folder keeps its marks, stays hidden if it was, and can be followed', async () => {
  const exam = await set({ title: 'Exam', problems: ['exam'], opensAt: '2999-01-01T00:00:00Z' });
  const before = await scores(homework);
  write(course.dir, { 'problems/sum/problem.yaml': 'aliases: [sum]' });
  for (const [from, to] of [
    ['sum', 'add'],
    ['exam', 'final'],
  ])
    renameSync(join(course.dir, 'problems', from), join(course.dir, 'problems', to));
  await until(async () => (await standings(homework)).problems[0].gone, 'the renaming to be seen');
  expect(await scores(homework)).toEqual(before);
  expect((await as('teacher', 'GET', `assignments/${homework}/report.html`)).status).toBe(200);
  expect((await as('ann', 'GET', 'problems/final')).status).toBe(404);
  expect((await as('teacher', 'GET', 'gone-problems')).json).toEqual([
    { id: 'sum', suggestion: 'add' },
    { id: 'exam' },
  ]);
  const move = (from, to) => as('teacher', 'POST', 'gone-problems/move', { from, to });
  expect([(await move('final', 'add')).status, (await move('sum', 'none')).status]).toEqual([409, 404]);
  expect((await move('sum', 'add')).json).toEqual({ submissions: 7 });
  await move('exam', 'final');
  expect((await standings(exam)).problems).toMatchObject([{ id: 'final', gone: false }]);
  expect(await scores(homework)).toEqual(before);
  expect((await as('ann', 'GET', 'problems')).json.map(({ id }) => id)).toEqual(['add']);
});
