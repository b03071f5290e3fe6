import { expect, test } from 'vitest';
import { intake } from './support.ts';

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
