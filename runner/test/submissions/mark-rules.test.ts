import { expect, test } from 'vitest';
import { explanationOf } from '../../src/marks/explain.ts';
import { intake } from '../support/intake.ts';

const ROSTER = 'id,name\nkim,Kim Minsu\nlee,Lee Seoyeon\npark,Park Jiho\np2,Park Jiho\n';

async function marked(files, grading, options = {}) {
  const read = await intake(files, { grading, assignment: 'hw1', ids: ['sum'], roster: ROSTER, ...options });
  const by = (value) => Object.fromEntries(read.marks.authors.map((own) => [own.author, value(own)]));
  return { ...read, totals: by(({ total }) => total), why: by((own) => explanationOf(own, read.marks.columns)) };
}

async function markAt(time, late, top = '') {
  const grading = `${top}\nlate: { ${late}, handedIn: { kim: "${time}" } }`;
  return (await marked({ 'kim/sum.c': '100' }, grading)).totals.kim;
}

test('a mark shows its steps', async () => {
  const { totals, why, adjustments } = await marked(
    { 'kim/sum.c': '80', 'lee/sum.c': '100' },
    `manual: { style: 20 }
late: { due: 2026-03-01T23:59:00+09:00, perDay: 10%, handedIn: { kim: 2026-03-03 10:00, lee: 2026-03-01 } }
overrides: { kim: { sum: { adjust: -4, comment: no error handling }, style: { score: 15 } } }`,
  );
  expect(why.kim).toBe('80 from the tests, 2 days late −16, no error handling −4, style 15');
  expect(totals).toEqual({ kim: 75, lee: null, park: null, p2: null });
  expect(adjustments).toMatchObject([{ author: 'kim', mark: 60 }]);
});

test.each([
  ['2026-03-02T00:09:00+09:00', 100],
  ['2026-03-01T15:09:01Z', 85],
  ['2026-03-02T23:59:00+09:00', 85],
  ['2026-03-02T23:59:01+09:00', 75],
  ['2026-03-04T23:59:00+09:00', 65],
  ['2026-03-04T23:59:01+09:00', 0],
])('work at %s gets %d', async (time, mark) => {
  expect(await markAt(time, 'due: 2026-03-01T23:59:00+09:00, grace: 10m, penalty: 5%, perDay: 10%, until: 3d')).toBe(
    mark,
  );
});

test.each([
  ['2026-03-07 23:59', '2026-03-09T03:59:30Z', 90],
  ['2026-03-07 23:59', '2026-03-09T04:00:00Z', 0],
  ['2026-10-31 23:59', '2026-11-02T04:59:30Z', 90],
  ['2026-10-31 23:59', '2026-11-02T05:00:00Z', 0],
  ['2026-11-01 01:30', '2026-11-01T06:20:00Z', 100],
  ['2026-03-08 02:30', '2026-03-08T07:20:00Z', 100],
])('across a clock change in New York, with a deadline of %s, work at %s gets %d', async (due, time, mark) => {
  expect(await markAt(time, `due: ${due}, perDay: 10%, until: 1d`, 'timezone: America/New_York')).toBe(mark);
});

test('without a time a mark stays open, unless the platform’s word is enough', async () => {
  const late = 'late: { due: 2026-03-01T23:59:00Z';
  const canvas = { 'kim_LATE_101_9001_sum.c': '80', 'lee_102_9002_sum.c': '80' };
  const plain = await marked({ 'kim/sum.c': '80' }, `${late}, penalty: 10% }`);
  expect([plain.totals.kim, plain.why.kim]).toEqual([null, 'open: it is not known when it was handed in']);
  expect((await marked(canvas, `${late}, perDay: 10% }`, { roster: undefined })).totals).toEqual({
    101: null,
    102: 80,
  });
  expect((await marked(canvas, `${late}, penalty: 10% }`, { roster: undefined })).totals).toEqual({ 101: 72, 102: 80 });
});

test('the deadline of a released grading.yaml leaves work without a time alone', async () => {
  const grading = 'late: { due: 2026-03-01 23:59, penalty: 10% }';
  const { totals, warnings } = await marked({ 'kim/sum.c': '80' }, grading, { assignment: undefined });
  expect([totals.kim, warnings.join()]).toEqual([80, expect.stringContaining('late.due has no effect')]);
});

test('problems are scaled to their worth, and a total to the gradebook', async () => {
  const files = { 'kim/sum.c': '50', 'kim/max.c': '100', 'lee/max.c': '33.333' };
  const { totals, marks } = await marked(files, 'problems: { sum: 40, max: 60 }', { ids: ['sum', 'max'] });
  expect([marks.worth, totals.kim, totals.lee]).toEqual([100, 80, 20]);
});

test('a team’s best work after penalties counts for each member, by their own deadline', async () => {
  const { totals, marks, authors, missing } = await marked(
    { 'Red/sum.c': '100', 'kim/sum.c': '70' },
    `teams: { red: [kim, Lee Seoyeon] }
late: { due: 2026-03-01T12:00:00Z, authors: { red: 0%, lee: 50% } }
overrides: { red: { sum: { adjust: -10 } }, kim: { sum: { adjust: 1 } } }`,
  );
  expect(totals).toEqual({ kim: 91, lee: 40, park: null, p2: null });
  expect(marks.authors[1].marks[0]).toMatchObject({
    work: { author: 'red' },
    passedOver: [{ author: 'kim', mark: 35 }],
  });
  expect([authors.length, missing.map(({ author }) => author)]).toEqual([4, ['park', 'p2']]);
});

test('without a roster, the rules say who is behind a team’s folder', async () => {
  const files = { 'red/sum.c': '90', 'park/sum.c': '10' };
  expect((await marked(files, 'teams: { red: [kim, lee] }', { roster: undefined })).totals).toEqual({
    park: 10,
    kim: 90,
    lee: 90,
  });
});

test('a team mate’s work that could not be judged keeps the mark open', async () => {
  const { totals } = await marked({ 'kim/sum.c': '70', 'lee/sum.rb': '' }, 'teams: { red: [kim, lee] }');
  expect([totals.kim, totals.lee]).toEqual([null, null]);
});

const DUE = 'late: { due: 2026-03-01 }\n';
test.each([
  [`${DUE}extensions:\n  kimm: 2026-03-04`, /hw1\.yaml:3: .*has no "kimm"/],
  [`${DUE}extensions:\n  Park Jiho: 2026-03-04`, /:3: .*may be park or p2/],
  [`${DUE}extensions:\n  kim: 2026-02-04`, /:3: .*before late\.due/],
  ['extensions: { kim: 2026-03-04 }', /:1: .*needs late\.due/],
  ['late:\n  perDay: 10%', /:2: .*needs late\.due/],
  ['late: { due: 2026-02-30 }', /expected a time/],
  ['late: { due: 2026-03-01, grace: 10 }', /a length of time/],
  ['timezone: Asia/Busan', /a zone such as/],
  ['teams:\n  red: [kim]\n  blue:\n    - lee\n    - Kim Minsu', /:5: .*kim is in the team "red" already/],
  ['teams:\n  red: [kim, nobody]', /:2: .*has no "nobody"/],
  ['teams: { park: [kim, lee] }', /a student’s id too/],
  ['manual: { sum: 5 }', /a problem has this name/],
  ['overrides: { kim: { sum: { score: 1, adjust: 1 } } }', /not both/],
  ['manual: { style: 5 }\noverrides: { kim: { style: { score: 6 } } }', /:2: .*worth only 5/],
  ['manual: { style: 5 }\noverrides: { kim: { styel: { score: 1 } } }', /did you mean "style"/],
])('%j is refused', async (grading, message) => {
  await expect(marked({ 'kim/sum.c': '1' }, grading)).rejects.toThrow(message);
});

test('an author whose only work is named for a problem that does not count is named in a warning', async () => {
  const files = { 'kim/sum.c': '100', 'kim/max.c': '100', 'lee/max.c': '100', 'roe/main.c': '100' };
  const options = { assignment: 'hw1', grading: 'problems: [sum]', ids: ['sum'], others: ['max'] };
  expect((await intake(files, options)).warnings).toEqual([expect.stringContaining('all the work of lee (lee) is')]);
});
