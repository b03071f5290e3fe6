import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { seededSource } from '../../src/modules/random.ts';
import { Database } from '../../src/server/store/database.ts';
import { Rejudges } from '../../src/server/store/rejudges.ts';
import { Submissions } from '../../src/server/store/submissions.ts';
import { courseWithUsers, startServer, WRONG } from '../support/server.ts';
import { SUM_C, umpire, until, write } from '../support/umpire.ts';

const FLAGS = ['--submit-rate', '100000'];
const RULES = {
  manual: [{ id: 'style', worth: 10 }],
  extensions: [{ user: 's01', deadline: '2099-02-01T00:00:00.000Z' }],
  penalties: [{ user: 's02', penalty: 10 }],
  teams: [{ name: 'red', members: ['s01', 's02'] }],
};

/** Each is a path, what is sent to it, and what the marking page shows from then on. */
function reviewSteps(submission) {
  const given = [
    { column: 'sum', adjust: -1 },
    { column: 'style', score: 7 },
  ];
  const comments = [{ line: 1, text: 'Why?' }];
  const work = expect.objectContaining({ id: submission, files: [expect.objectContaining({ comments })] });
  return [
    ['review/s01', { given, seen: [submission] }, { given }],
    ['comments', { submission, file: 0, ...comments[0] }, { works: expect.arrayContaining([work]) }],
    ['release', { released: true }, { released: true }],
  ];
}

test('killed at random moments through 500 submissions and a rejudge, it gives each its one right result, and keeps all marking', async () => {
  const { dir, teacher, one, two } = await courseWithUsers();
  const database = new Database(join(dir, 'umpire-data'));
  const [submissions, rejudges] = [new Submissions(database), new Rejudges(database)];
  const random = seededSource(9);
  const acknowledged = new Map();
  const week = { title: 'Week', problems: ['sum'], opensAt: '2020-01-01T00:00:00Z', deadline: '2099-01-01T00:00:00Z' };
  const reviewed = [];
  const interrupted = { submissions: 0, rejudges: 0 };
  for (let sent = 0; acknowledged.size < 500; ) {
    const isRejudgeDue = acknowledged.size > 250 && !rejudges.latest('sum');
    if (isRejudgeDue) write(dir, { 'problems/sum/problem.yaml': 'groups: { hidden: { points: 10 } }' });
    const server = await startServer(dir, FLAGS);
    if (isRejudgeDue) {
      expect((await server.call(teacher.token, 'POST', '/api/problems/sum/rejudge')).status).toBe(202);
      await until(() => rejudges.counts(rejudges.latest('sum')).judged > 0, 'the rejudge');
    }
    const killAt = acknowledged.size + (isRejudgeDue ? 3 : random.int(20, 100));
    const keepSubmitting = async ({ token }) => {
      for (;;) {
        const isRight = sent++ % 2 === 0;
        const { status, json } = await server.submit(token, `${isRight ? SUM_C : WRONG}// ${sent % 40}`);
        expect([status, acknowledged.has(json.id)]).toEqual([202, false]);
        acknowledged.set(json.id, isRight ? 'AC' : 'WA');
        if (acknowledged.size === killAt) setTimeout(() => server.stop('SIGKILL'), random.int(0, 30));
      }
    };
    const keepMarking = async () => {
      const submission = (await server.submit(one.token, WRONG)).json.id;
      for (;;) {
        const made = await server.call(teacher.token, 'POST', '/api/assignments', { ...week, ...RULES });
        const review = { id: made.json.id, view: {} };
        reviewed.push(review);
        for (const [path, body, view] of reviewSteps(submission)) {
          const { status } = await server.call(teacher.token, 'PUT', `/api/assignments/${review.id}/${path}`, body);
          expect(status).toBe(200);
          Object.assign(review.view, view);
        }
      }
    };
    const ends = await Promise.allSettled([keepMarking(), ...[one, two, teacher].map(keepSubmitting)]);
    expect(ends.map(({ reason }) => reason.name)).toEqual(Array(4).fill('TypeError'));
    await server.ended;
    interrupted.submissions += submissions.waiting().length;
    const rejudge = rejudges.latest('sum');
    if (!rejudge) continue;
    interrupted.rejudges += Number(rejudge.state === 'running');
    const judged = submissions.list({}).filter(({ id, done }) => done && id <= rejudge.lastSubmission);
    expect(new Set(judged.map(({ round }) => round))).toEqual(new Set([rejudge.state === 'applied' ? rejudge.id : 0]));
  }
  expect(Math.min(interrupted.submissions, interrupted.rejudges)).toBeGreaterThan(0);
  const server = await startServer(dir, FLAGS);
  try {
    await until(() => rejudges.latest('sum').state === 'applied', 'the rejudge');
    for (const [id, verdict] of acknowledged)
      expect(await server.verdict(teacher.token, id), `submission ${id}`).toMatchObject({
        verdict,
        score: verdict === 'AC' ? 10 : 5,
      });
    expect(reviewed.some(({ view }) => view.released)).toBe(true);
    for (const { id, view } of reviewed) {
      const read = async (path) => (await server.call(teacher.token, 'GET', `/api/assignments/${id}${path}`)).json;
      expect(await read('')).toMatchObject(RULES);
      expect(await read('/review/s01')).toMatchObject(view);
    }
  } finally {
    await server.stop();
  }
  expect(database.all('PRAGMA foreign_key_check')).toEqual([]);
  expect(
    database.all('SELECT * FROM judgings LEFT JOIN results USING (submission_id, round) WHERE result IS NULL'),
  ).toEqual([]);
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
