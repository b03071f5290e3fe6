import { expect, test } from 'vitest';
import { readingOf } from '../../../src/submissions/platforms/brightspace-date.ts';
import { intake } from '../../support/intake.ts';

const ITEM = 'HW 1 Points Grade <Numeric MaxPoints:20 Weight:10 Category:Labs CategoryWeight:30>';
const exportOf = (...rows) =>
  [`OrgDefinedId,Username,Last Name,First Name,${ITEM},End-of-Line Indicator`, ...rows].join('\r\n');
const roster = exportOf('#0071,#ada,Byron,Ada,,#', '#,#bo,Lee,Bo,,#', '#501,#cy,Park,Cy,7,#');
const ADA = '501-9 - Ada Byron - Mar 1, 2026';

test.each([
  ['Mar 1, 2026 1159 PM', '2026-03-01T23:59'],
  ['Mar 1, 2026 1205 AM', '2026-03-01T00:05'],
  ['March 1, 2026 1205\u202fPM', '2026-03-01T12:05'],
  ['Jan 9, 2026 905 AM', '2026-01-09T09:05'],
  ['Sept. 9, 2026 905 p.m.', '2026-09-09T21:05'],
  ['01 March, 2026 2130', '2026-03-01T21:30'],
  ['2026-01-02 0030', '2026-01-02T00:30'],
  ['01-02-2026 1030', undefined],
  ['1 mars 2026 1030', undefined],
  ['Feb 30, 2026 1030 AM', undefined],
  ['Mar 1, 2026 1330 PM', undefined],
  ['2026-13-01 1030', undefined],
])('the date "%s" is %s', (text, time) => {
  expect(readingOf(text)).toBe(time && Date.parse(`${time}Z`));
});

test('the last attempt counts, the internal id is no student’s, and only what is imported is written', async () => {
  const { gradebook, feedbackNames, left } = await intake(
    {
      [`${ADA} 1100 AM/sum.py`]: '100',
      [`${ADA} 105 PM/sum.py`]: '50',
      '502-9 - Lee, Bo - Mar 2, 2026 900 AM - my - sum.py': '100',
      'index.html': '<html>',
    },
    { roster, ids: ['sum'] },
  );
  expect(gradebook).toEqual([
    `OrgDefinedId,Username,${ITEM},End-of-Line Indicator`,
    '#0071,#ada,10,#',
    '#,#bo,20,#',
    '#501,#cy,7,#',
  ]);
  expect(left).toEqual([expect.stringMatching(/^superseded #0071 .*1100 AM/)]);
  expect(feedbackNames).toEqual({
    '#0071': `${ADA} 105 PM/feedback.html`,
    '#bo': '502-9 - Lee, Bo - Mar 2, 2026 900 AM - feedback.html',
  });
});

test('the date in a name makes work late', async () => {
  const grading = 'timezone: Asia/Seoul\nlate: { due: 2026-03-01 12:00, perDay: 10% }';
  const files = { [`${ADA} 1201 PM/sum.py`]: '100', '502-9 - Bo Lee - Mar 1, 2026 1201 AM/sum.py': '100' };
  const { gradebook } = await intake(files, { roster, ids: ['sum'], grading, assignment: 'hw1' });
  expect(gradebook.slice(1, 3)).toEqual(['#0071,#ada,18,#', '#,#bo,20,#']);
});

test.each([
  ['two students of one name', exportOf('#1,#a,Byron,Ada,,#', '#2,#b,Byron,Ada,,#'), [`${ADA} 105 PM`]],
  ['two users of one name', roster, [`${ADA} 105 PM`, '777-9 - Ada Byron - Mar 1, 2026 106 PM']],
  ['attempts in no known order', roster, [1, 2].map((day) => `501-9 - Ada Byron - ${day} mars 2026 1030`)],
])('%s leave the mark open', async (_, roster, folders) => {
  const files = Object.fromEntries(folders.map((name) => [`${name}/sum.py`, '100']));
  const { judged, marks, feedbackNames } = await intake(files, { roster, ids: ['sum'] });
  expect(judged).toEqual([]);
  expect(marks.authors[0]).toMatchObject({ total: null, open: true });
  expect(feedbackNames).toEqual({});
});

test('a student number beside the name tells namesakes apart', async () => {
  const { judged } = await intake(
    { '5-9 - A00002 Ada Byron - 1 mars 2026 1030/sum.py': '100' },
    { roster: exportOf('#A00001,#a,Byron,Ada,,#', '#A00002,#b,Byron,Ada,,#') },
  );
  expect(judged).toEqual(['#A00002 sum sum.py']);
});

test('there is no gradebook without the export, and none for a pass/fail item', async () => {
  const files = { [`${ADA} 105 PM/sum.py`]: '100' };
  const { gradebook, warnings } = await intake(files);
  expect(gradebook).toBeUndefined();
  expect(warnings).toEqual(['without Brightspace’s export as --roster, there is no gradebook.csv']);
  await expect(intake(files, { roster: roster.replace('Numeric', 'PassFail') })).rejects.toThrow(
    '"HW 1" is a PassFail item',
  );
});

test('stray rows and spaces, which Brightspace would not import, are left out', async () => {
  const typed = exportOf(',,,,-,', '#0071,#ada,Byron,Ada,,#').replaceAll(',', ', ');
  const { gradebook } = await intake({ [`${ADA} 105 PM/sum.py`]: '50' }, { roster: typed, ids: ['sum'] });
  expect(gradebook).toEqual([`OrgDefinedId,Username,${ITEM},End-of-Line Indicator`, '#0071,#ada,10,#']);
});
