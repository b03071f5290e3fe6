import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, read, SUM_C, SUM_CASES, umpire } from '../../support/umpire.ts';
import { zip } from '../../support/zip.ts';

test('grade sets aside a gradebook that it does not write again', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'submissions/s1/sum.c': SUM_C,
    'reports/gradebook.csv': 'earlier marks',
  });
  expect((await umpire(dir, ['grade'])).stderr).toContain('now reports/gradebook.old.csv');
  expect(existsSync(join(dir, 'reports/gradebook.csv'))).toBe(false);
  expect(read(dir, 'reports/gradebook.old.csv')).toBe('earlier marks');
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
  expect(read(dir, 'reports/report.html')).toContain('<pre>matches:\n  &quot;roe_3_9_a.zip&quot;: ignore</pre>');
  expect(exitCode).toBe(1);
  expect(read(dir, 'reports/summary.md')).toContain('김민수 (2): 100 from the tests, late, 25% off −25');
  expect(read(dir, 'reports/gradebook.csv')).toBe(
    `\uFEFF${roster.replace('1,A,', '1,A,10').replace('2,A,', '2,A,7.5').replaceAll('\n', '\r\n')}`,
  );
  const again = await umpire(dir, ['grade', 'submissions.zip', '--roster', 'reports/gradebook.csv']);
  expect(again).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('written over it') });
});
