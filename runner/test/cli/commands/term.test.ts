import { expect, onTestFinished, test } from 'vitest';
import { term } from '../../../src/index.ts';
import { folder, read, report, SUM_CASES, SUM_JS, umpire, write } from '../../support/umpire.ts';

test('a teacher marks by hand, changes a rule, and adds up the term', async () => {
  const rules = 'problems: { sum: 80 }\nmanual: { style: 20 }\n';
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'assignments/hw1.yaml': rules,
    'assignments/hw2.yaml': rules,
    'submissions/kim/sum.js': SUM_JS,
    'submissions/lee/sum.js': SUM_JS,
    'reports/hw1/marks.json': '{"format":1}',
    'class.csv': 'id\nkim\nlee\npark\n',
  });
  const grade = ['grade', '--assignment', 'hw1'];
  const first = await umpire(dir, grade);
  expect(first.stderr).toContain('marks.json: it is damaged');
  expect(first.stdout).toMatch(/2 marks: a person has yet.*assignments\/hw1\.marks\.csv/s);
  expect(read(dir, 'assignments/hw1.marks.csv')).toContain('style comment\r\nkim,kim,,\r\nlee,lee,,');

  const sheet = 'id;name;style;style comment\nlee;lee;;\nkim;kim;12,5;tidy\n';
  write(dir, {
    'assignments/hw1.marks.csv': sheet,
    'assignments/hw1.yaml': `${rules}overrides: { lee: { sum: { adjust: -4, comment: Untidy } } }`,
  });
  expect((await report(dir, grade)).changes).toMatchObject([
    { author: 'kim', kind: 'first', to: 92.5 },
    { author: 'lee', kind: 'changed', columns: [{ from: 80, to: 76, causes: ['rule'] }] },
  ]);
  expect(read(dir, 'assignments/hw1.marks.csv')).toBe(sheet);
  for (const name of ['summary.md', 'report.html']) expect(read(dir, 'reports/hw1', name)).toContain('sum, by a rule');

  write(dir, { 'assignments/hw1.marks.csv': sheet.replace('12,5', '13') });
  const { warnings } = await report(dir, ['term', '--roster', 'class.csv']);
  expect(warnings).toEqual(['assignments/hw1.marks.csv has changed since hw1 was graded; grade it again']);
  expect(read(dir, 'reports/term.csv').trim().split('\r\n')).toEqual([
    'id,name,hw1 (out of 100),hw2,total (out of 100),notes',
    'kim,kim,92.5,not graded,92.5,',
    'lee,lee,open,not graded,open,',
    'park,park,missing,not graded,,',
  ]);
  const home = process.cwd();
  onTestFinished(() => process.chdir(home));
  process.chdir(dir);
  const table = await term({ roster: 'class.csv' });
  expect([table.students.map(({ total }) => total), table.warnings]).toEqual([[92.5, null, null], warnings]);
});

test('grades.csv has short notes until grading.yaml has more than flat penalties and set scores', async () => {
  const rules = 'late: { authors: { kim: 10% } }\noverrides: { lee: { sum: { score: 5, comment: appeal } } }\n';
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'grading.yaml': rules,
    'assignments/feedback.yaml': rules,
    'submissions/kim/sum.js': SUM_JS,
    'submissions/lee/sum.js': SUM_JS,
  });
  await umpire(dir, ['grade']);
  expect(read(dir, 'reports/grades.csv').trim().split('\r\n')).toEqual([
    'author,name,sum,total,notes',
    'kim,kim,90,90,"sum: late, 10% off"',
    'lee,lee,5,5,sum: appeal',
  ]);
  write(dir, { 'grading.yaml': rules.replace('score: 5', 'adjust: -5') });
  await umpire(dir, ['grade']);
  expect(read(dir, 'reports/grades.csv')).toContain('100 from the tests, appeal −5');
  expect((await umpire(dir, ['grade', '--assignment', 'feedback'])).stderr).toContain('is for the students’ pages');
});
