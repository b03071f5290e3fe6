import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { moodle } from '../../src/submissions/platforms/moodle.ts';
import { zip } from '../support/zip.ts';
import { intake } from './support.ts';

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Kim, Minsu",101,007,mk1,A,4.00,,80
"Kim, Minsu",102,008,mk2,A,,3.00,
"Doe, Jane",103,009,jd,A,,EX,
"Roe, Sam",104,010,sr,A,,,
"Poe, Al",105,011,ap,A,,2.00,
`;

test('Canvas: marks go to the right rows, scaled, and nothing else changes', async () => {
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

test('Canvas: a number that may be a problem’s is not guessed at, and the printed line settles it', async () => {
  const files = { 'a_1_1_sum-2.c': '', 'b_2_2_sum.c': '', 'b_2_3_sum-2.c': '', 'c_3_4_sum-2-1.c': '' };
  const ids = ['sum', 'sum-2'];
  const { judged, settle } = await intake(files, { ids });
  expect(judged).toEqual(['2 sum sum.c', '2 sum-2 sum-2.c', '3 sum-2 sum-2.c']);
  expect(settle).toEqual(['"a_1_1_sum-2.c": sum | sum-2 | ignore']);
  await expect(intake(files, { ids, grading: `matches:\n  ${settle[0]}` })).rejects.toThrow(/yaml:2: .*keep only one/);
  expect((await intake(files, { ids, grading: 'matches: { a_1_1_sum-2.c: sum }' })).judged).toContain('1 sum sum-2.c');
});

const MOODLE_FILES = [
  [iconv.encode('과제/김민수_11_assignsubmission_file/합계.c', 'cp949'), '100'],
  ['과제/김민수_12_assignsubmission_file_/합계.c'.normalize('NFD'), '50'],
  ['과제/Ann Lee_13_assignsubmission_file_max.c', '25'],
];

test.each([
  [
    'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)',
    'Participant ',
    'Submitted for grading - 2 hours late',
  ],
  ['식별자,이름,상태,성적,최고 성적,성적 변경 가능,최종 수정', '참가자', '제출 완료 - 2 시간 늦음'],
])('Moodle: %s', async (header, label, late) => {
  const rows = [`${label}11,김민수,${late}`, `${label}12,김민수,ok`, `${label}13,Ann Lee,ok`, `${label}14,Bo,none`];
  const roster = [header, ...rows.map((row) => `${row},,"20,00",Yes,-`)].join('\n');
  const { gradebook } = await intake(MOODLE_FILES, { roster, grading: 'late: { penalty: 50% }' });
  expect(gradebook).toEqual([
    header,
    ...['5', '5', '"2,5"', ''].map((mark, at) => `${rows[at]},${mark},"20,00",Yes,-`),
  ]);
});

test.each([
  [true, 'Enviado para calificar - 1 día 2 horas después - Calificado'],
  [true, 'Zur Bewertung abgegeben - 5 Minuten zu spät'],
  [true, 'Remis pour évaluation - En retard de 2 heures'],
  [true, 'Отправлено для оценивания - Срок выполнения закончился 3 час. назад'],
  [true, '已提交 - 迟2 小时'],
  [false, 'Submitted for grading - 2 hours early'],
  [false, 'Submitted for grading - Extension granted until: Friday, 6 March 2026, 11:59 PM'],
  [false, 'Lab 2 - Late session'],
  [false, 'Grupo 1 - Tarde'],
])('Moodle: late is %s for "%s"', (late, cell) => {
  const rows = [
    ['a', 'b', 'c', 'd', 'e', 'f', 'g'],
    ['Participant 1', 'Ann', cell, '', '10', 'Yes', '-'],
  ];
  expect(moodle.gradebook.read(rows).students[0].late).toBe(late);
});

test('Moodle: an English worksheet may be rearranged', async () => {
  const roster = 'Maximum grade,Grade,Status,Identifier\n10,,Submitted – 1 day late,Participant 3\n';
  const { gradebook } = await intake(
    { 'A_3_assignsubmission_file/sum.c': '100' },
    { roster, grading: 'late: { penalty: 50% }' },
  );
  expect(gradebook[1]).toMatch(/^10,2.5,/);
});

test('two students of one name wait for the teacher, and see nothing of each other', async () => {
  const roster = '학번,이름\n1,김민수\n2,김민수\n3,Lee Ann\n';
  const { judged, left, missing, settle, unmatched } = await intake(MOODLE_FILES, { roster });
  expect(unmatched.map(({ reason, waiting }) => waiting ?? reason)).toEqual([
    ...Array(2).fill('"김민수" may be 김민수 (1) or 김민수 (2)'),
    ...[true, true],
  ]);
  expect(judged).toEqual(['3 max max.c']);
  expect(left.slice(2)).toEqual(['source 1 ', 'source 2 ']);
  expect(missing).toEqual([{ author: '3', problem: 'sum' }]);
  const grading = `matches:\n  ${settle[0].replace(' | 2', '')}\n  ${settle[1].replace('1 | ', '')}`;
  expect((await intake(MOODLE_FILES, { roster, grading })).gradebook).toEqual([
    '학번,이름,Total',
    '1,김민수,100',
    '2,김민수,50',
    '3,Lee Ann,25',
  ]);
  expect((await intake(MOODLE_FILES, { roster: '학번,이름\n1,김민수\n' })).judged).toEqual([]);
});

test('Blackboard: the last attempt at each problem counts, under the names in its receipt', async () => {
  const at = (user, day) => `HW_1_${user}_attempt_2026-03-0${day}-23-59-30`;
  const header =
    '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t"HW_1 [Total Pts: 20 Score] |2"';
  const roster = `\uFEFF${header}\n"Doe"\t"Jo"\t"j_doe"\t""\t"Needs Grading"\n"Roe"\t"Al"\t"al"\t""\t"Needs Grading"\n`;
  const { judged, gradebook, bytes, left } = await intake(
    {
      [`${at('j_doe', 1)}_sum.c`]: '10',
      [`${at('j_doe', 1)}_max.c`]: '100',
      [`${at('j_doe', 2)}_d569acc4.c`]: '100',
      [`${at('j_doe', 2)}.txt`]: `Name: Jo Doe (j_doe)\n\nFiles:\n\tOriginal filename: 합계.c\n\tFilename: ${at('j_doe', 2)}_d569acc4.c\n`,
      [`${at('al', 1)}_sum.c`]: '10',
      [`${at('al', 2)}_all.zip`]: 'cut short',
    },
    { roster: Buffer.from(roster, 'utf16le'), grading: 'late: { penalty: 20%, due: 2026-03-01 23:59 }' },
  );
  expect(judged).toEqual(['j_doe sum 합계.c', 'j_doe max max.c']);
  expect(left.map((line) => line.split(' /')[0])).toEqual(['superseded j_doe', 'source al', 'source al']);
  expect(gradebook.join('\n')).toBe(roster.slice(1).replace('Needs Grading', '18').trimEnd());
  expect(bytes.toString('hex', 0, 2)).toBe('fffe');
});

test.each([
  ['kim_5_1_sum.c', 'kim,5,,40'],
  ['Kim_5_assignsubmission_file/sum.c', 'Participant 5,Kim,,40,200,-'],
  ['HW_kim_attempt_2026-03-01-10-00-00_sum.c', '"kim","40"'],
])('%s gives a gradebook without a roster too', async (name, row) => {
  const { gradebook, warnings } = await intake({ [name]: '40' });
  expect(gradebook.at(-1)).toBe(row);
  expect(warnings.at(-1)).toContain('out of 200');
});

test.each([false, true])('cloned repositories lose the assignment’s name (unzipped: %s)', async (unzipped) => {
  const files = {
    'all/sum-kim-a/.git/HEAD': '',
    'all/sum-kim-a/main.c': '',
    'all/sum-kim-a/node_modules/x/max.js': '',
    'all/sum-kim-b/.git/HEAD': '',
    'all/sum-kim-b/max.c': '',
  };
  const roster = 'identifier,github_username\ns1,Kim-A\ns2,kim-b\n';
  expect((await intake(files, { roster, unzipped })).judged).toEqual(['s1 sum main.c', 's2 max max.c']);
});

test('plain folders may be wrapped, and zip files stand for folders', async () => {
  const { judged, left } = await intake({
    'week 3/a/sum.c': '',
    'week 3/b.zip': await zip({ 'b/inner.zip': await zip({ 'max.c': '' }) }),
    'week 3/c-sum.zip': await zip({ 'main.c': '', 'util.c': '' }),
    'week 3/sum/d.zip': await zip({ 'main.c': '' }),
    'week 3/e/sum/main.c': '',
    'week 3/e/sum/old.zip': await zip([['main.c', '', { mtime: new Date(2020, 0) }]]),
  });
  expect(judged).toEqual(['a sum sum.c', 'b max max.c', 'c sum main.c,util.c', 'd sum main.c', 'e sum main.c']);
  expect(left).toEqual(['superseded e /week 3/e/sum/old.zip/main.c']);
  expect((await intake({ 'a/sum/main.c': '', 'a/max/main.c': '' })).authors).toEqual([{ id: 'a', name: 'a' }]);
});
