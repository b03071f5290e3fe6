import { expect, test } from 'vitest';
import { gradesCsv } from '../../src/reporters/csv.ts';
import { intake } from '../support/intake.ts';

test('grades.csv tells 0 from missing, unmatched and JE, and holds no formula', async () => {
  const roster = 'id,name\na,=1+1\nb,@B\nc,-C\nd,D\ne,E\n';
  const grading = 'late: { authors: { e: 50% } }\noverrides: { e: { max: { score: 70, comment: by hand } } }';
  const files = { 'a/sum.c': '0', 'b/sum.c': 'JE', 'c/sum.rb': '', 'e/sum.c': '25', 'e/max.c': 'JE' };
  const { report, gradebook } = await intake(files, { roster, grading });
  expect(gradesCsv(report).toString().split('\r\n')).toEqual([
    '\uFEFFauthor,name,sum,max,total,notes',
    "a,'=1+1,0,missing,0,",
    "b,'@B,JE,missing,,sum: open: the judge could not grade it; max: nothing was handed in",
    "c,'-C,unmatched,missing,,sum: open: what was handed in could not be judged; max: nothing was handed in",
    'd,D,missing,missing,,',
    'e,E,12.5,70,82.5,"sum: 25 from the tests, late, 50% off −12.5; max: set to 70 by the teacher (by hand)"',
    '',
  ]);
  expect(gradebook).toEqual(['id,name,Total', 'a,=1+1,0', 'b,@B,', 'c,-C,', 'd,D,', 'e,E,82.5']);
});
