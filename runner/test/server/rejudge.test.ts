import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Database } from '../../src/server/store/database.ts';
import { MIGRATIONS } from '../../src/server/store/migrations.ts';
import { Rejudges } from '../../src/server/store/rejudges.ts';
import { Submissions } from '../../src/server/store/submissions.ts';
import { CHROMIUM, launchBrowser, newPage } from '../support/browser.ts';
import { COURSE, courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { folder, SUM_C, until, write } from '../support/umpire.ts';

const ROUTE = '/api/problems/sum/rejudge';
const REFERENCE = 'problems/sum/solutions/reference.c';
const SLOW = WRONG.replace(' printf', ' if (a == 7) usleep(700000); printf');
const hidden = (...inputs) => ({
  'problems/sum/cases.yaml': `samples: [{ input: 1 2, output: 3 }]\nhidden: ${JSON.stringify(inputs.map((input) => ({ input })))}`,
});

let dir, teacher, one, two, server, ids;
const asTeacher = (method, path, body) => server.call(teacher.token, method, path, body);
const latest = async (query = '') => (await asTeacher('GET', ROUTE + query)).json.rejudge;
const reaching = (test) => until(() => latest().then((rejudge) => test(rejudge) && rejudge), 'the rejudge');
const ended = () => reaching(({ state }) => state !== 'running');
const scores = async () => (await asTeacher('GET', '/api/submissions')).json.map(({ score }) => score).reverse();

beforeAll(async () => {
  ({ dir, teacher, one, two } = await courseWithUsers());
  server = await startServer(dir, ['--jobs', '2']);
  ids = [];
  for (const [{ token }, source] of [
    [one, WRONG],
    [one, SUM_C],
    [two, SLOW],
  ]) {
    ids.push((await server.submit(token, source)).json.id);
    await server.verdict(token, ids.at(-1));
  }
});
afterAll(() => server.stop());

test('with a reference that fails, a rejudge is refused with the cause and no mark changes', async () => {
  write(dir, { [REFERENCE]: SUM_C.replace('a + b', 'a - b') });
  expect(await asTeacher('POST', ROUTE)).toMatchObject({
    status: 409,
    json: { error: expect.stringContaining('reference.c got WA') },
  });
  expect([await latest(), await scores()]).toEqual([null, [50, 100, 50]]);
  write(dir, { [REFERENCE]: COURSE[REFERENCE] });
});

test('old marks stand until all are judged, new work goes first, and a second rejudge replaces the first', async () => {
  write(dir, hidden('7 1', '7 2', '7 3', '7 4', '7 5', '7 6', '7 7', '10 1'));
  expect(await asTeacher('POST', ROUTE)).toMatchObject({ status: 202, json: { submissions: 3 } });
  const first = await reaching(({ judged }) => judged === 2);
  expect(first.changes).toMatchObject([{ submission: ids[0], before: { score: 50 }, after: { score: 87.5 } }]);
  await server.verdict(two.token, (await server.submit(two.token, SUM_C)).json.id);
  expect((await server.call(one.token, 'GET', `/api/submissions/${ids[0]}`)).json).toMatchObject({
    status: 'done',
    result: { score: 50 },
  });
  expect([(await latest()).state, await scores()]).toEqual(['running', [50, 100, 50, 100]]);
  expect((await asTeacher('PUT', ROUTE, { id: first.id, state: 'applied' })).status).toBe(409);

  write(dir, hidden('1 1', '10 1', '11 1', '12 1'));
  expect((await asTeacher('POST', ROUTE)).json).toEqual({ submissions: 4 });
  expect(await ended()).toMatchObject({
    state: 'applied',
    judged: 4,
    changes: [
      { submission: ids[0], user: 's01', before: { score: 50 }, after: { verdict: 'WA', score: 25, maxScore: 100 } },
      { submission: ids[2], user: 's02', before: { score: 50 }, after: { score: 25 } },
    ],
  });
  expect((await latest(`?after=${ids[0]}`)).changes).toMatchObject([{ submission: ids[2] }]);
  expect((await asTeacher('PUT', ROUTE, { id: first.id, state: 'stopped' })).status).toBe(409);
  expect(await scores()).toEqual([25, 100, 25, 100]);
  expect((await server.verdict(one.token, ids[0])).cases).toHaveLength(5);
});

test.skipIf(!CHROMIUM)(
  'the page shows a refusal, and a judge error replaces a result only once the teacher agrees',
  async () => {
    const browser = await launchBrowser();
    try {
      const { page, faults } = await newPage(browser, {
        extraHTTPHeaders: { authorization: `Bearer ${teacher.token}` },
      });
      await page.goto(`${server.url}/#rejudge/sum`);
      const press = (name) => page.getByRole('button', { name, exact: true }).press('Enter');
      write(dir, { [REFERENCE]: SUM_C.replace('a + b', 'a - b') });
      await press('Rejudge everyone');
      await page.getByRole('alert').getByText('Nothing was rejudged').waitFor();
      expect(await page.locator('#notice').textContent()).toBe('');

      write(dir, {
        [REFERENCE]: COURSE[REFERENCE],
        'problems/sum/problem.yaml': 'checker: { program: check.js }',
        'problems/sum/check.js': `export default ({ output, answer }) => {
        if (output !== answer) throw new Error('<b>broken</b>');
        return { ok: true };
      };`,
      });
      await press('Rejudge everyone');
      await page.getByText('the judge failed on 2 submissions').waitFor();
      expect(await page.getByRole('row', { name: 's02' }).textContent()).toMatch(
        /WA 25 \/ 100 to JE no score.*<b>broken/s,
      );
      expect([await scores(), (await latest('?only=JE')).changes.length]).toEqual([[25, 100, 25, 100], 2]);
      await press('Apply as it is');
      await press('Apply');
      await page.getByText('The new marks stand').waitFor();
      expect(await scores()).toEqual([null, 100, null, 100]);
      expect(faults.filter((fault) => !fault.includes('409'))).toEqual([]);
    } finally {
      await browser.close();
    }
  },
);

test('the stamp follows what decides a mark, and not the statement, a hint or a copy of the files', async () => {
  const rejudges = new Rejudges(new Database(join(dir, 'umpire-data')));
  const stampAfter = async (files) => {
    write(join(dir, 'problems/exam'), files);
    expect((await asTeacher('POST', '/api/problems/exam/rejudge')).status).toBe(202);
    return rejudges.latest('exam').stamp;
  };
  const cases = (more = '') => `samples: [{ input: { file: 1.in }, output: 3${more} }]`;
  const first = await stampAfter({
    'cases.yaml': cases(),
    '1.in': '1 2',
    'problem.yaml': 'checker: { program: check.js }',
    'check.js': 'export default () => ({ ok: true });',
  });
  cpSync(join(dir, 'problems/exam'), join(dir, 'copy'), { recursive: true });
  rmSync(join(dir, 'problems/exam'), { recursive: true });
  renameSync(join(dir, 'copy'), join(dir, 'problems/exam'));
  expect(await stampAfter({ 'statement.md': '# New', 'cases.yaml': `\n${cases(', hint: Add')}` })).toBe(first);
  const stamps = [first];
  for (const files of [
    { '1.in': '2 1' },
    { 'check.js': 'export default () => ({ ok: false });' },
    { 'problem.yaml': 'checker: tokens' },
    { 'problem.yaml': 'checker: tokens\nlimits: { time: 3s }' },
  ])
    stamps.push(await stampAfter(files));
  expect(new Set(stamps).size).toBe(stamps.length);
});

test('a rejudge that the first release left goes on, and one whose problem has changed since stops', async () => {
  const course = folder({ ...COURSE, 'data/umpire.db': '' });
  const released = new Sqlite(join(course, 'data/umpire.db'));
  released.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1; INSERT INTO users VALUES (1, 's01', 's01', 0, '')`);
  for (const problem of ['sum', 'exam'])
    released
      .prepare("INSERT INTO submissions VALUES (NULL, 1, ?, 'c', 0, 0, 1, 0, 'WA', 7, 100, ?, '{}')")
      .run([problem, JSON.stringify({ source: SUM_C })]);
  const database = new Database(join(course, 'data'));
  const [rejudges, submissions] = [new Rejudges(database), new Submissions(database)];
  expect(submissions.list({})).toMatchObject(Array(2).fill({ done: 1, score: 7, stamp: null }));
  rejudges.setStamp(rejudges.latest('exam'), 'earlier');
  const restarted = await startServer(course, ['--data', 'data']);
  await until(() => rejudges.running().length === 0).finally(restarted.stop);
  expect(rejudges.latest('exam')).toMatchObject({ state: 'stopped', message: 'the problem was changed meanwhile' });
  expect(submissions.list({}).map(({ score }) => score)).toEqual([7, 100]);
});
