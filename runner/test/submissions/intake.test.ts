import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';

const FILES = { '20260001_someone/sum.c': '100', '이서연/sum.c': '50' };

const TWO = 'Student,ID,Section,A (1),B (2)\nPoints Possible,,,0,5\nKim,1,x,,\n';

test.each([
  [{ roster: 'a,b\n1,2' }, /roster.csv: no column has a title/],
  [{ roster: 'ID,Name\n1,A\n\n1,B' }, /roster.csv:4: "1" is on line 2 too/],
  [{ roster: 'Name\nKim\nKim' }, /an id of their own/],
  [{ roster: 'ID,Name\n2.03E+09,A' }, /:2: a spreadsheet has rounded/],
  [{ roster: 'Name,ID\nDoe, Jo,1' }, /:2: the row has more cells/],
  [{ roster: 'ID,Name\n1,"A\n2,B' }, /row 2 is never closed/],
  [{ roster: 'PK\x03\x04' }, /save the roster as CSV/],
  [{ roster: 'STUDENT,ID,SECTION,A (1)\nKim,1,x,' }, /"Points Possible" row is gone/],
  [{ roster: TWO }, /--column:\nA \(1\)\nB \(2\)/],
  [{ roster: TWO, column: 'C' }, /no assignment "C"/],
  [{ roster: TWO, column: 'A' }, /points above 0/],
  [{ grading: 'overides: {}' }, /grading.yaml:1: .*did you mean "overrides"/],
  [{ grading: 'late: { penalty: 0.1 }' }, /such as 10%/],
  [{ grading: 'late: { due: 2026-02-30 }' }, /late.due: expected a time/],
  [{ grading: 'late: { authors: { nobody: 5% } }' }, /has no "nobody"/],
  [{ grading: 'matches: { x: smu }' }, /did you mean "sum"/],
  [{ grading: 'overrides: { 이서연: { sum: { score: 800, comment: x } } }' }, /worth only 100/],
  [{ grading: 'overrides: { 이서연: { sum: { score: +5, comment: x } } }' }, /:1: .*"\+5" cannot add.*without a sign/],
  [{ grading: 'overrides: { 이서연: { sum: { score: -2.5, comment: x } } }' }, /"-2.5" cannot add/],
  [{ grading: 'late: { authors: { 이서연: +5% } }' }, /such as 10%/],
  [{ grading: 'overrides: { 이서연: { sum: {} } }' }, /expected a score, adjust or a comment/],
])('%j is refused', async (settings, message) => {
  await expect(intake(FILES, settings)).rejects.toThrow(message);
});
