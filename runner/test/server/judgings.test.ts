import { expect, test } from 'vitest';
import { attemptsOf } from '../../src/server/store/attempts.ts';
import { Database } from '../../src/server/store/database.ts';
import { Submissions } from '../../src/server/store/submissions.ts';
import { folder } from '../support/umpire.ts';

function store() {
  const database = new Database(folder());
  database.run("INSERT INTO users (id, name, full_name, teacher, password_hash) VALUES (1, 's01', 's01', 0, '')");
  const submissions = new Submissions(database);
  const add = (problem = 'sum', trial = false) => submissions.add(1, problem, 'c', { source: 'x' }, trial, Date.now());
  return { database, submissions, add };
}
const judged = (exactScore) => ({ result: { verdict: 'WA', exactScore, maxScore: 100 }, stamp: 'a' });

test('a user’s attempts are their entries to the last digit, whichever rejudges stand', () => {
  const { database, submissions, add } = store();
  for (const score of [100 / 3, 0.1 + 0.2, 1e-7 / 3, 1e21, 0, 100, null]) submissions.finish(add(), judged(score));
  for (const problem of ['sum', 'other', 'third']) add(problem);
  add('sum', true);
  const expectSame = () => {
    const entries = submissions.list({}).filter(({ problem }) => problem !== 'third');
    const attempts = attemptsOf(database, 1, ['sum', 'other']).sort((a, b) => b.id - a.id);
    expect(attempts).toEqual(entries.map(({ user, fullName, ...attempt }) => attempt));
    return attempts.at(-1).exactScore;
  };
  expect(expectSame()).toBe(100 / 3);
  const standing = ['stopped', 'applied', 'applied', 'held', 'running'].map((state, at) => {
    const { id } = database.run(
      "INSERT INTO rejudges (problem, state, last_submission, started_at) VALUES ('sum', ?, 9, 0)",
      state,
    );
    for (const entry of [{ id: 1 }, { id: 2 + at }]) submissions.finishAgain(entry, id, judged(at));
    return expectSame();
  });
  expect(standing).toEqual([100 / 3, 1, 2, 2, 2]);
});

test('a snapshot sees one moment while writes go on, and cannot write', async () => {
  const { database, submissions, add } = store();
  const first = add();
  const scores = (reader) => new Submissions(reader).list({}).map(({ score }) => score);
  await database.snapshot(async (reader) => {
    submissions.finish(first, judged(7));
    add();
    expect(await database.snapshot(async (later) => scores(later))).toEqual([null, 7]);
    expect(scores(reader)).toEqual([null]);
    expect(() => reader.run('DELETE FROM sources')).toThrow('readonly');
  });
  expect(await database.snapshot(async (reader) => scores(reader))).toEqual([null, 7]);
});
