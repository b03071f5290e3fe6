import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { moodle } from '../../../src/submissions/platforms/moodle.ts';
import { intake } from '../../support/intake.ts';

const ENGLISH =
  'Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)';
const UNKNOWN = 'Kitambulisho,Jina,Barua pepe,Hali,Kundi,Alama,Upeo,Inabadilika,Tarehe,Tarehe ya alama';
const [NAMES, WHEN] = [['Ann Lee', 'Bo Roe', 'Cy Poe'], '"Monday, 2 March 2026, 1:00 AM"'];

/** A worksheet of participants 1 to 3. It has a column of groups only if its rows give one. */
function worksheet(titles, ...rows) {
  const lines = rows.map(({ status = 'Submitted for grading', group, changeable = 'Yes', when = WHEN }, at) => [
    ...[`Participant ${at + 1}`, NAMES[at], `s${at}@example.org`, status, group ?? []],
    ...['', '100.00', changeable, when, '-'],
  ]);
  const head = titles.split(',').filter((_, at) => at !== 4 || rows[0].group);
  return [head, ...lines].map((cells) => cells.flat().join()).join('\n');
}

const grade = async (files, roster, grading = 'late: { penalty: 50% }') => {
  const found = await intake(files, { roster, grading, ids: ['sum'] });
  return { ...found, marks: found.gradebook.slice(1).map((line) => /,(\d*),100\.00/.exec(line)[1]) };
};
const OWN_WORK = Object.fromEntries(NAMES.map((name, at) => [`${name}_${at + 1}_assignsubmission_file/sum.c`, '80']));

test.each([ENGLISH, UNKNOWN])(
  'a group’s work counts for its members, and its number for nobody: %s',
  async (titles) => {
    const roster = worksheet(titles, { group: 'Red_Team' }, { group: 'Red_Team' }, { group: 'Default group' });
    const files = { 'Red Team_3_assignsubmission_file/sum.c': '80', 'Default group_assignsubmission_file/sum.c': '20' };
    expect((await grade(files, roster)).marks).toEqual(['80', '80', '20']);
  },
);

test('a group is a team, which the rules may name', async () => {
  const roster = worksheet(ENGLISH, { group: 'Red' }, { group: 'Red' }, { group: 'Blue' });
  const files = { 'Red_7_assignsubmission_file/sum.c': '80', 'Blue_8_assignsubmission_file/sum.c': '20' };
  const late = 'timezone: UTC\nlate: { due: 2026-03-01, penalty: 50% }\n';
  const { marks, report } = await grade(files, roster, `${late}extensions: { Red: 2026-03-05 }`);
  expect(marks).toEqual(['80', '80', '10']);
  const [, { team, marks: own }] = report.marks.authors;
  expect([team, own[0].work.author, own[0].passedOver]).toEqual(['Red', '2', undefined]);
  const adjusted = await grade(files, roster, 'overrides: { Red: { sum: { adjust: -5 } } }');
  expect(adjusted.marks).toEqual(['75', '75', '20']);
  const typed = await grade(files, roster, 'teams: { Red: [1, 3] }');
  expect([typed.marks, typed.warnings]).toEqual([['80', '80', '80'], [expect.stringMatching(/out 2, for whom/)]]);
});

test('a group may bear a student’s name, and older versions give each member a folder', async () => {
  const roster = worksheet(ENGLISH, { group: 'Ann Lee' }, { group: 'Blue' }, { group: 'Blue' });
  const files = { 'Ann Lee_3_assignsubmission_file/sum.c': '80', 'Blue-Bo Roe_2_assignsubmission_file_/sum.c': '20' };
  expect((await grade(files, roster)).marks).toEqual(['80', '20', '']);
});

test('a group that the worksheet does not tell apart stays open', async () => {
  const files = { 'Team 11_1_assignsubmission_file/sum.c': '80' };
  for (const rows of [[{}], [{ group: 'Team 1.1' }, { group: 'Team 11' }]]) {
    const { judged, left } = await grade(files, worksheet(ENGLISH, ...rows));
    expect([judged, left[0]]).toEqual([[], 'source - /Team 11_1_assignsubmission_file']);
  }
});

test.each([
  [ENGLISH, 'Draft (not submitted)'],
  [ENGLISH, 'Draft (not submitted) - 2 hours late'],
  [UNKNOWN, 'Entwurf (nicht abgegeben)'],
  [UNKNOWN, '草稿（尚未繳交）'],
])('a draft is marked only once the teacher accepts it: %#', async (titles, status) => {
  const roster = worksheet(titles, { status }, {}, {});
  const { marks, settle, unmatched } = await grade(OWN_WORK, roster, '');
  expect([marks, unmatched[0].reason]).toEqual([
    ['', '80', '80'],
    expect.stringContaining(`"${status}" for Ann Lee (1)`),
  ]);
  expect((await grade(OWN_WORK, roster, `matches:\n  ${settle[0].replace(' | ignore', '')}`)).marks[0]).toBe('80');
});

test('lateness is read in any language, and is not taken from an extension or from overdue work', async () => {
  const rows = [
    { status: 'Imewasilishwa - imechelewa saa 2 - Imesahihishwa' },
    { status: 'Imewasilishwa - Muda hadi: 6 Machi 2026' },
    { status: 'Hakuna - Imepitwa kwa siku 2', when: '-' },
  ];
  expect(await grade(OWN_WORK, worksheet(UNKNOWN, ...rows))).toMatchObject({ marks: ['40', '80', '80'], warnings: [] });
});

test('a warning names those who may be late, where the status cannot be told from a group’s name', async () => {
  const rows = [{ status: 'Imewasilishwa - saa 2', group: 'A' }, { group: 'B' }, { group: 'C' }];
  expect((await grade(OWN_WORK, worksheet(UNKNOWN, ...rows))).warnings).toEqual([
    expect.stringContaining(': Ann Lee (1) may be late'),
  ]);
  const titled = await grade(
    OWN_WORK,
    worksheet(UNKNOWN.replace('Hali', 'Stav'), ...rows.with(1, { group: 'Lab - 2 (Mon)' })),
  );
  expect(titled).toMatchObject({ marks: ['40', '80', '80'], warnings: [] });
});

test.each([
  [ENGLISH, 'No', ['', '80', '80'], 'will not change the grade of Ann Lee (1)'],
  [UNKNOWN, 'Nein', ['', '80', '80'], 'will not change the grade of Ann Lee (1)'],
  [UNKNOWN, 'Hapana', ['80', '80', '80'], 'some grades cannot be changed'],
])('the teacher hears of a locked row: %#', async (titles, changeable, marks, warning) => {
  const found = await grade(OWN_WORK, worksheet(titles, { changeable }, {}, {}));
  expect(found).toMatchObject({ marks, warnings: [expect.stringContaining(warning)] });
});

test('online text leaves the mark open, and a download without its worksheet gets a warning', async () => {
  const { left, warnings } = await intake({ 'Ann Lee_1_assignsubmission_onlinetext/onlinetext.html': '<p>5</p>' });
  expect(left).toEqual(['source 1 /Ann Lee_1_assignsubmission_onlinetext/onlinetext.html']);
  expect(warnings[0]).toContain('drafts, late work and groups');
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
])('%s', async (header, label, late) => {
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
])('late is %s for "%s"', (late, cell) => {
  const rows = [
    ['a', 'b', 'c', 'd', 'e', 'f', 'g'],
    ['Participant 1', 'Ann', cell, '', '10', 'Yes', '-'],
  ];
  expect(moodle.gradebook.read(rows).students[0].late).toBe(late || undefined);
  rows[0][2] = 'Status';
  expect(moodle.gradebook.read(rows).students[0].late).toBe(late);
});

test('an English worksheet may be rearranged', async () => {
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
