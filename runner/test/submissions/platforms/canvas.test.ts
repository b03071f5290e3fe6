import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';
import { zip } from '../../support/zip.ts';

const exportOf = (...students) =>
  ['Student,ID,Section,HW (1)', '    Points Possible,,,100', ...students.map((row) => `${row},A,`)].join('\n');
const roster = exportOf('"Moss, Ada",3', '"Brook, Ben",101', '"김민수",102', '"Student 1",5', '"Roe, Al",15');

test.each([
  ['team_3_101_9001_sum.py', '101 sum sum.py'],
  ['team_3_LATE_101_9001_sum.py', '101 sum sum.py'],
  ['team_2026_101_9001_sum.py', '101 sum sum.py'],
  ['team_15_3_9001_sum.py', '3 sum sum.py'],
  ['3_101_9001_sum.py', '101 sum sum.py'],
  ['mossada_3_101_9001_sum.py', '3 sum 9001_sum.py'],
  ['brookben_101_9001_20260001_sum.py', '101 sum 20260001_sum.py'],
  ['red_101_9001_1_sum.py', '101 sum 1_sum.py'],
  ['brookben_101_9001_question_1_2_sum.py', '101 sum question_1_2_sum.py'],
  ['brook_ben101_question_55_9001_sum.py', '101 sum sum.py'],
  ['brook_ben101_question_55_9001_1_sum-2.py', '101 sum 1_sum.py'],
  ['102_question_55_9001_sum.py', '102 sum sum.py'],
  ['_102_question_55_9001_sum.py', '102 sum sum.py'],
  ['student_15_question_55_9001_sum.py', '5 sum sum.py'],
  ['roe_al15_question_55_9001_sum.py', '15 sum sum.py'],
  ['mossada_3_9001_sum-1.final.py', '3 sum sum.final.py'],
  ['mossada_3_9001_sum-1.py.txt', '3 sum sum.py'],
  ['mossada_3_9001_sum.1.2-3.py', '3 sum sum.1.2.py'],
  ['mossada_3_9001_sum-2-1.py', '3 sum sum.py'],
  ['mossada_3_9001_sum-1-0b1c2d3e-0000-4000-8000-0123456789ab.py', '3 sum sum.py'],
  ['mossada_3_9001_sum-01.py', '3 sum sum-01.py'],
])('%s is judged as %s', async (name, expected) => {
  expect((await intake({ [name]: '1' }, { roster })).judged).toEqual([expected]);
});

test('work by someone who has left the class goes to nobody else', async () => {
  const files = { 'team_3_777_9001_sum.py': '1', 'gone_guy1101_question_55_9002_sum.py': '1' };
  const { judged, left } = await intake(files, { roster });
  expect(judged).toEqual([]);
  expect(left.toSorted()).toEqual(
    Object.keys(files)
      .map((name) => `source - /${name}`)
      .toSorted(),
  );
});

test('without the export, the other files tell a group’s number, or a warning gives both ids', async () => {
  const alone = await intake({ 'team_3_101_9001_sum.py': '1' });
  expect(alone.judged).toEqual(['101 sum sum.py']);
  expect(alone.warnings[0]).toContain('team_3 (101, or 3)');
  const files = { 'lab_300_101_9001_sum.py': '1', 'kim_7_9002_20260001_sum.py': '1', 'red_8_9003_sum.py': '1' };
  const { authors, warnings } = await intake(files);
  expect([authors.map(({ id }) => id), warnings.length]).toEqual([['7', '101', '8'], 1]);
});

test('the teacher is told who got a group’s mark, and that a quiz does not say what is late', async () => {
  const settings = { roster, grading: 'late: { penalty: 10% }' };
  expect((await intake({ 'team_3_101_9001_sum.py': '1', 'mossada_3_9002_sum.py': '1' }, settings)).warnings).toEqual([
    expect.stringMatching(/its mark: Brook, Ben \(101\) for team_3; give/),
  ]);
  expect((await intake({ 'brook_ben101_question_55_9001_sum.py': '1' }, settings)).warnings).toEqual([
    expect.stringContaining('late.penalty has no effect'),
  ]);
});

test.each(['brookben_101_text.html', 'brookben_LATE_101_link.html', 'team_3_101_text.html'])(
  '%s leaves the mark open',
  async (name) => {
    const { unmatched, missing } = await intake({ [name]: '<p>print(5)</p>', 'roeal_15_9001_sum.py': '1' }, { roster });
    expect(unmatched).toMatchObject([{ author: '101', kind: 'source', reason: expect.stringContaining('text entry') }]);
    expect(missing.filter(({ author }) => author === '101')).toEqual([]);
  },
);

test('problems worth 0 points overwrite no mark', async () => {
  const files = { 'mossada_3_9001_sum.py': '0' };
  await expect(intake(files, { roster, points: 0 })).rejects.toThrow(/worth 0 points, so every mark in "HW \(1\)"/);
  const list = { roster: 'ID,Name,HW\n3,Ada Moss,7', points: 0 };
  await expect(intake(files, { ...list, column: 'HW' })).rejects.toThrow(/worth 0 points/);
  expect((await intake(files, list)).gradebook[1]).toBe('3,Ada Moss,7,0');
  expect(await intake(files, { points: 0 })).toMatchObject({
    gradebook: undefined,
    warnings: [expect.stringContaining('0 points')],
  });
});

test('the export’s own cells go back as they came, and text from elsewhere is guarded', async () => {
  const given = [
    'Student,ID,Section,Notes,HW (1)',
    '    Points Possible,,,,100',
    '"Moss, Ada",3,-A,"- said, ""hi""\r\n=more\nlines",',
    '"Brook, Ben",101,@B, +1 day ,-',
    '',
  ].join('\r\n');
  const { bytes } = await intake({ 'mossada_3_9001_sum.py': '100' }, { roster: given, ids: ['sum'] });
  expect(bytes.toString()).toBe(`\uFEFF${given.replace('lines",', 'lines",100')}`);
  const own = await intake({ '=cmd_3_9001_sum.py': '1' }, { column: '@x' });
  expect([own.gradebook[0], own.gradebook[2]]).toEqual(["Student,ID,Section,'@x", "'=cmd,3,,1"]);
});

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Kim, Minsu",101,007,mk1,A,4.00,,80
"Kim, Minsu",102,008,mk2,A,,3.00,
"Doe, Jane",103,009,jd,A,,EX,
"Roe, Sam",104,010,sr,A,,,
"Poe, Al",105,011,ap,A,,2.00,
`;

test('marks go to the right rows, scaled, and nothing else changes', async () => {
  const { judged, gradebook, adjustments, missing, left } = await intake(
    {
      'kimminsu_101_1_sum-1.c': '100',
      'kimminsu_101_2_max-0b1c2d3e-0000-4000-8000-0123456789ab.py': '50',
      'kimminsu_LATE_102_3_work-2.zip': await zip({ 'work/sum/a.c': '100', 'work/sum/b.h': '', '__MACOSX/._a.c': '' }),
      'kimminsu_LATE_102_4_.DS_Store': '',
      'doejane_103_5_sum.c': '100',
      'poeal_105_6_sum.c': '100',
      'poeal_105_7_max.c': 'JE',
      'roesam_999_8_sum.c': '100',
    },
    { roster: CANVAS, column: 'homework', grading: 'late: { penalty: 10% }' },
  );
  expect(judged.slice(0, 3)).toEqual(['101 sum sum.c', '101 max max.py', '102 sum a.c,b.h']);
  expect(adjustments).toEqual([{ author: '102', problem: 'sum', kind: 'late', mark: 90, comment: 'late, 10% off' }]);
  expect(gradebook.join('\n')).toBe(CANVAS.replace('4.00,,', '4.00,7.5,').replace('3.00', '4.5').trimEnd());
  expect(missing).toContainEqual({ author: '104', problem: 'sum' });
  expect(left).toEqual(['source - /roesam_999_8_sum.c']);
});

test('a number that may be a problem’s is not guessed at, and the printed line settles it', async () => {
  const files = { 'a_1_1_sum-2.c': '', 'b_2_2_sum.c': '', 'b_2_3_sum-2.c': '', 'c_3_4_sum-2-1.c': '' };
  const ids = ['sum', 'sum-2'];
  const { judged, settle } = await intake(files, { ids });
  expect(judged).toEqual(['2 sum sum.c', '2 sum-2 sum-2.c', '3 sum-2 sum-2.c']);
  expect(settle).toEqual(['"a_1_1_sum-2.c": sum | sum-2 | ignore']);
  await expect(intake(files, { ids, grading: `matches:\n  ${settle[0]}` })).rejects.toThrow(/yaml:2: .*keep only one/);
  expect((await intake(files, { ids, grading: 'matches: { a_1_1_sum-2.c: sum }' })).judged).toContain('1 sum sum-2.c');
});

test('a file keeps a number that the problem wants in its name', async () => {
  const files = { 'a_1_1_part-1.py': '', 'b_2_2_part-1-2.py': '' };
  const { judged } = await intake(files, { ids: ['sum'], wanted: { named: ['part-1.py'] } });
  expect(judged).toEqual(['1 sum part-1.py', '2 sum part-1.py']);
});

test('only a gradebook that Canvas’s importer takes is written', async () => {
  const files = { 'mossada_3_9001_sum.py': '100' };
  const split = 'LastName,FirstName,ID,Section,HW (1)\r\n    Points Possible,,,,100\r\nMoss,Ada,3,A,';
  expect((await intake(files, { roster: `\uFEFF${split}`, ids: ['sum'] })).bytes.toString()).toBe(`${split}100\r\n`);
  const titled = (title) => intake(files, { roster: roster.replace('HW', title), ids: ['sum'] });
  await expect(titled('Final Grade Calculator')).rejects.toThrow('has "Final Grade" in its title');
  expect((await titled('Final grade calculator')).gradebook[2]).toContain(',3,A,100');
  const totals = 'Student,ID,Section,HW (1),Override Status (2026)\nPoints Possible,,,100,\n"Moss, Ada",3,A,,';
  expect((await intake(files, { roster: totals, ids: ['sum'] })).gradebook[2]).toContain(',3,A,100,');
});
