import { expect, test } from 'vitest';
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

test('a problem’s attempts are its entries to the last digit, over several slices', async () => {
  const { database, submissions, add } = store();
  for (const score of [100 / 3, 0.1 + 0.2, 1e-7 / 3, 0, 100, null]) submissions.finish(add(), judged(score));
  add('other');
  add('sum', true);
  database.transaction(() => {
    for (let at = 0; at < 2100; at++)
      database.run(
        "INSERT INTO submissions (user_id, problem, language, trial, received_at) VALUES (1, 'sum', 'c', 0, ?)",
        at,
      );
  });
  const slices = [];
  for await (const slice of submissions.attempts('sum')) slices.push(slice);
  expect(slices.length).toBeGreaterThan(1);
  const entries = submissions.list({ problem: 'sum' }).reverse();
  expect(slices.flat()).toEqual(entries.map(({ user, fullName, ...attempt }) => attempt));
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
