import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { gradesCsv } from '../../src/reporters/csv.ts';
import { folder, read, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';
import { zip } from '../support/zip.ts';
import { intake } from './support.ts';

const FILES = { '20260001_someone/sum.c': '100', '이서연/sum.c': '50' };

test.each([
  ['ids written as decimals', 'ID,Name\n20260001.0,김민수\n20260002.0,이서연\n---\n'],
  ['commas', '학번,이름\n20260001,김민수\n20260002,이서연\n'],
  [
    'CP949 and a title',
    iconv.encode('자료구조, 2분반;\r\n;\r\n학번;성명\r\n20260001;김민수\r\n\r\n20260002;이서연\r\n', 'cp949'),
  ],
  ['UTF-16 and tabs', Buffer.from('\uFEFFNo\tName\tStudent ID\n1\t김민수\t20260001\n2\t이서연\t20260002', 'utf16le')],
  [
    'decomposed names',
    'sep=;\nMatrikelnummer;Name\n20260001;김민수\n20260002; 이서연 \nExported today\n'.normalize('NFD'),
  ],
])('a roster with %s', async (_, roster) => {
  const { authors, judged } = await intake(FILES, { roster });
  expect(authors).toEqual([
    { id: '20260001', name: '김민수' },
    { id: '20260002', name: '이서연' },
  ]);
  expect(judged).toEqual(['20260001 sum sum.c', '20260002 sum sum.c']);
});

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
  [{ grading: 'overrides: { 이서연: { sum: { score: 80 } } }' }, /comment: expected text/],
])('%j is refused', async (settings, message) => {
  await expect(intake(FILES, settings)).rejects.toThrow(message);
});

test('Brightspace’s ids match without their #, and keep it in the gradebook', async () => {
  const { gradebook } = await intake(FILES, { roster: 'OrgDefinedId,Name\n#20260001,김민수\n' });
  expect(gradebook[1]).toBe('#20260001,김민수,100');
});

test('the teacher is told which code page a roster was read in', async () => {
  const { warnings } = await intake(FILES, { roster: iconv.encode('학번,이름\n20260001,김민수\n', 'cp949') });
  expect(warnings).toEqual([expect.stringMatching(/read as CP949; if names such as 김민수 look wrong/)]);
});

test('matches settle authors, folders and rival attempts', async () => {
  const files = { 'a/hw/x.c': '', 'a/hw/y.c': '', 'a/max.c': '', 'a/max.py': '', 'b/old.c': '', 'mail.c': '' };
  const grading =
    'matches: { a/hw/: sum, a/max.py: max, b/old.c: ignore, mail.c: { author: b, problem: max }, gone: sum }';
  const { judged, left, warnings } = await intake(files, { grading });
  expect(judged).toEqual(['a sum x.c,y.c', 'a max max.py', 'b max mail.c']);
  expect(left).toEqual(['superseded a /a/max.c']);
  expect(warnings).toEqual([expect.stringContaining('has no "gone"')]);
});

test('grades.csv tells 0 from missing, unmatched and JE, and holds no formula', async () => {
  const roster = 'id,name\na,=1+1\nb,@B\nc,-C\nd,D\ne,E\n';
  const grading = 'late: { authors: { e: 50% } }\noverrides: { e: { max: { score: 70, comment: by hand } } }';
  const files = { 'a/sum.c': '0', 'b/sum.c': 'JE', 'c/sum.rb': '', 'e/sum.c': '25', 'e/max.c': 'JE' };
  const { report, gradebook } = await intake(files, { roster, grading });
  expect(gradesCsv(report).toString().split('\r\n')).toEqual([
    '\uFEFFauthor,name,sum,max,total,notes',
    "a,'=1+1,0,missing,0,",
    "b,'@B,JE,missing,,",
    "c,'-C,unmatched,missing,,",
    'd,D,missing,missing,,',
    'e,E,12.5,70,82.5,"sum: late, 50% off / max: by hand"',
    '',
  ]);
  expect(gradebook).toEqual(['id,name,Total', 'a,=1+1,0', 'b,@B,', 'c,-C,', 'd,D,', 'e,E,82.5']);
});

test('one command takes a download to its gradebook', async () => {
  const roster = 'Student,ID,Section,HW (1)\n    Points Possible,,,10\n김민수,1,A,\n김민수,2,A,\nRoe,3,A,\n';
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'submissions.zip': await zip({
      '김민수_1_7_a-1.c': SUM_C,
      '김민수_LATE_2_8_a.zip': await zip({ 'a.c': SUM_C }),
      'roe_3_9_a.zip': '',
    }),
    'export.csv': roster,
    'grading.yaml': 'late:\n  penalty: 25%\noverrides:\n',
  });
  const { stdout, exitCode } = await umpire(dir, ['grade', 'submissions.zip', '--roster', 'export.csv']);
  expect(stdout).toMatch(/김민수 \(2\) +AC +100 → 75 late +75/);
  expect(stdout).toContain('unmatched submissions.zip/roe_3_9_a.zip: not a zip file');
  expect(stdout).toContain('matches:\n  "roe_3_9_a.zip": ignore');
  expect(stdout).toContain('gradebook.csv has marks for 2 of 3 students.');
  expect(read(dir, 'reports/report.html')).toContain('<pre>matches:\n  &#34;roe_3_9_a.zip&#34;: ignore</pre>');
  expect(exitCode).toBe(1);
  expect(read(dir, 'reports/summary.md')).toContain('김민수 (2), sum: late, 25% off');
  expect(read(dir, 'reports/gradebook.csv')).toBe(
    `\uFEFF${roster.replace('1,A,', '1,A,10').replace('2,A,', '2,A,7.5').replaceAll('\n', '\r\n')}`,
  );
  const again = await umpire(dir, ['grade', 'submissions.zip', '--roster', 'reports/gradebook.csv']);
  expect(again).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('written over it') });
});

test('of sources saved with .txt, the later copy counts, with its headers', async () => {
  const copies = { 'a/sum.py.txt': '1', 'a/sum.py (1).txt': '2', 'b/sum.c.txt': '#include "u.h"', 'b/u.h.txt': '' };
  expect((await intake(copies)).judged).toEqual(['a sum sum (1).py', 'b sum sum.c,u.h']);
  expect((await intake({ 'kim_1_5001_sum.py.txt': '1', 'kim_1_5009_sum.py-1.txt': '2' })).results[0].score).toBe(2);
});

test('a source saved with .txt is judged, unless another file could be the solution', async () => {
  const files = { 'a/sum.py.txt': '1', 'a/max.py': '2', 'sum/b.c.TXT': '3', 'c/sum.py.txt': '4', 'c/sum.c': '5' };
  const { judged, settle } = await intake(files);
  expect([judged, settle]).toEqual([
    ['a sum sum.py', 'a max max.py', 'b sum b.c', 'c sum sum.c'],
    ['"c/sum.py.txt": sum | ignore'],
  ]);
  expect((await intake(files, { grading: 'matches: { c/sum.py.txt: sum }' })).judged.at(-1)).toBe('c sum sum.py');
});
