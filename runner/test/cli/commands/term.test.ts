import { expect, test } from 'vitest';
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
  expect(first.stdout).toContain('2 marks by hand are still blank: fill in assignments/hw1.marks.csv');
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
});
