import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { timeReader } from '../../src/submissions/platforms/moodle-time.ts';
import { sheetTimeReader } from '../../src/submissions/roster/sheet-time.ts';
import { intake } from '../support/intake.ts';
import { folder, write } from '../support/umpire.ts';

const RULES = 'timezone: Asia/Seoul\nlate: { due: 2026-03-01 23:59, perDay: 10% }\n';
const [EARLY, LATE] = ['2026-03-01T14:59:59Z', '2026-03-02T15:00:00Z'];

async function grade(files, options) {
  const found = await intake(files, { grading: RULES, ids: ['sum'], ...options });
  const totals = found.marks.authors.map(({ author, total, marks }) => [author, total ?? marks[0].open ?? null]);
  return { totals: Object.fromEntries(totals), warnings: found.warnings.join('\n'), judged: found.judged };
}

function git(cwd, args, date = EARLY, people = {}) {
  const env = { ...people, PATH: process.env.PATH, GIT_COMMITTER_DATE: date, GIT_AUTHOR_DATE: '2020-01-01T00:00:00Z' };
  const who = ['-c', 'user.name=A', '-c', 'user.email=a@example.org'];
  return execFileSync('git', [...who, ...args.split(' ')], { cwd, env, stdio: 'pipe' }).toString();
}

function repository(dir, date, init = '') {
  git(write(dir, { 'sum.c': '100' }), `init -b main --template=${init}`);
  git(dir, 'add -A');
  git(dir, 'commit -m work', date);
  return dir;
}

test('a repository has the committer’s time of HEAD, however it is stored', async () => {
  const dir = folder();
  repository(join(dir, 'early'), EARLY);
  const loose = repository(join(dir, 'loose'), EARLY);
  git(loose, 'commit --allow-empty -m more', LATE);
  for (const name of ['packed', 'detached', 'replaced']) cpSync(loose, join(dir, name), { recursive: true });
  git(join(dir, 'packed'), 'gc');
  git(join(dir, 'detached'), 'checkout HEAD~');
  git(join(dir, 'replaced'), 'replace HEAD HEAD~');
  git(dir, `clone --depth 1 file://${loose} shallow`);
  repository(join(dir, 'sha256'), LATE, ' --object-format=sha256');
  expect((await grade(dir)).totals).toEqual({
    ...{ early: 100, detached: 100 },
    ...{ loose: 80, packed: 80, replaced: 80, shallow: 80, sha256: 80 },
  });
});

test('a commit by GitHub’s bots dates nobody’s work, unless a student has amended it', async () => {
  const dir = folder();
  const as = (role, name, email = 'bot@example.org') => ({ [`GIT_${role}_NAME`]: name, [`GIT_${role}_EMAIL`]: email });
  const classroom = { ...as('AUTHOR', 'github-classroom[bot]'), ...as('COMMITTER', 'GitHub', 'noreply@github.com') };
  const commits = {
    bots: [classroom, { ...as('AUTHOR', 'github-actions[bot]'), ...as('COMMITTER', 'github-actions[bot]') }],
    amended: [as('AUTHOR', 'github-classroom[bot]')],
    web: [as('COMMITTER', 'GitHub', 'noreply@github.com')],
  };
  for (const [name, makers] of Object.entries(commits)) {
    repository(join(dir, name), EARLY);
    for (const people of makers) git(join(dir, name), 'commit --allow-empty -m more', LATE, people);
  }
  git(dir, `clone --depth 1 file://${dir}/bots shallow`);
  const { totals, warnings } = await grade(dir);
  expect(totals).toEqual({ bots: 100, amended: 80, web: 80, shallow: 'time' });
  expect(warnings).toMatch(/^\S*shallow\/\.git: its last commit cannot be read; [^\n]*$/);
});

test('only a repository of the student’s own gives a time', async () => {
  const home = repository(folder({ 'class/kim/sum.c': '100', 'class/lee/sum.c': '100' }), EARLY);
  const dir = join(home, 'class');
  expect((await grade(dir)).totals).toEqual({ kim: 'time', lee: 'time' });
  cpSync(join(home, '.git'), join(dir, '.git'), { recursive: true });
  rmSync(join(home, 'sum.c'));
  for (const source of [dir, home]) expect((await grade(source)).totals).toEqual({ kim: 'time', lee: 'time' });
  const grading = `${RULES}matches: { all/a: { author: kim }, all/b: { author: lee } }`;
  const shared = folder({ 'all/a/sum.c': '100', 'all/b/sum.c': '100', 'park/sum.c': '100' });
  cpSync(join(home, '.git'), join(shared, 'all/.git'), { recursive: true });
  expect((await grade(shared, { grading })).totals).toMatchObject({ kim: 'time', lee: 'time' });
  for (const path of ['kim', 'kim/sum', 'sum/kim']) {
    const alone = folder();
    repository(join(alone, path), LATE);
    expect((await grade(alone)).totals).toEqual({ kim: 80 });
  }
});

test('a repository that is empty, broken or leads elsewhere has no time', async () => {
  const [dir, other] = [folder(), join(repository(folder(), EARLY), '.git')];
  const head = git(other, 'rev-parse HEAD');
  const relink = (path, name) => {
    rmSync(join(path, name), { recursive: true });
    symlinkSync(join(other, name), join(path, name));
  };
  const harms = {
    empty: (path) => rmSync(join(path, 'refs/heads/main')),
    broken: (path) => write(path, { HEAD: 'a'.repeat(40) }),
    link: (path) => relink(path, ''),
    objects: (path) => relink(path, 'objects'),
    fan: (path) => relink(path, `objects/${head.slice(0, 2)}`),
    refs: (path) => relink(path, 'refs'),
    outside: (path) => write(path, { HEAD: 'ref: refs/../../../good/.git/refs/heads/main' }),
    borrowed: (path) => write(path, { 'objects/info/alternates': join(other, 'objects') }),
    file: (path) => {
      rmSync(path, { recursive: true });
      writeFileSync(path, `gitdir: ${other}`);
    },
    tables: (path) => write(path, { 'reftable/tables.list': '../../../good/.git/HEAD' }),
    good: () => {},
  };
  for (const [name, harm] of Object.entries(harms)) {
    cpSync(other, join(write(join(dir, name), { 'sum.c': '100' }), '.git'), { recursive: true });
    harm(join(dir, name, '.git'));
  }
  const open = Object.fromEntries(Object.keys(harms).map((name) => [name, 'time']));
  expect((await grade(dir)).totals).toEqual({ ...open, good: 100 });
  expect((await grade({ 'kim/sum.c': '100', 'kim/.git/HEAD': head, 'lee/sum.c': '1' })).totals.kim).toBe('time');
});

test('nothing that a repository configures is run', async () => {
  const [dir, tools] = [folder(), folder()];
  const [marker, script] = [join(tools, 'ran'), join(tools, 'mark')];
  writeFileSync(script, `#!/bin/sh\n: > ${marker}\nexit 1\n`, { mode: 0o755 });
  const settings = `[core]\nfsmonitor=${script}\npager=${script}\n[log]\nshowSignature=true\n[gpg]\nprogram=${script}
[remote "origin"]\nurl=${tools}\npromisor=true\nuploadpack=${script}\n`;
  write(tools, { settings });
  for (const name of ['kim', 'lee'])
    appendFileSync(join(repository(join(dir, name), LATE), '.git/config'), `[include]\npath=${tools}/settings\n`);
  write(dir, { 'lee/.git/HEAD': 'a'.repeat(40) });
  expect((await grade(dir)).totals).toEqual({ kim: 80, lee: 'time' });
  expect(existsSync(marker)).toBe(false);
  // Git on its own does run it.
  git(join(dir, 'kim'), 'status');
  expect(existsSync(marker)).toBe(true);
});

test('a deadline with no zone in grading.yaml makes no repository late', async () => {
  const dir = folder();
  repository(join(dir, 'kim'), LATE);
  const { totals, warnings } = await grade(dir, { grading: 'late: { due: 2026-03-01 23:59, penalty: 10% }' });
  expect(totals).toEqual({ kim: 100 });
  expect(warnings).toContain('it names no zone');
});

test('Moodle’s times are read in many languages, or not at all', () => {
  const read = timeReader([]);
  const times = {
    '2026-03-02T14:05': `Monday, 2 March 2026, 2:05 PM|Monday, March 2, 2026, 2:05 PM|Montag, 2. März 2026, 14:05
      |lundi 2 mars 2026, 14:05|lundi 2 mars 2026 à 14h05|lunes, 2 de marzo de 2026, 2:05 p. m.
      |segunda-feira, 2 de março de 2026 às 14:05|понедельник, 2 марта 2026, 14:05|maanantai, 2. maaliskuuta 2026, 14.05
      |2026. március 2., hétfő, 14:05|2 Mart 2026, Pazartesi, 2:05 ÖS|2026年 03月 2日(月曜日) 14:05|2026年03月2日 星期一 下午2:05
      |2026년 3월 02일, 월요일, 오후 2:05|월요일, 2 3월 2026, 2:05 PM|Thứ Hai, 2 tháng 3 2026, 2:05 CH|02.03.2026 14:05`,
    '2026-03-02T00:05': 'Monday, 2 March 2026, 12:05 AM|Montag, 2. März 2026, 00:05',
    '2026-03-02T12:05': 'Monday, 2 March 2026, 12:05 PM|Montag, 2. März 2026, 12:05',
    '2026-03-03T09:05': 'martes, 3 de marzo de 2026, 09:05|mardi 3 mars 2026, 09:05',
    '2026-11-02T14:05': 'pondělí, 2. listopadu 2026, 14.05|poniedziałek, 2 listopada 2026, 14:05',
    '2026-10-02T14:05': 'petak, 2. listopada 2026., 14:05',
    none: `-|02/03/2026 14:05|2 listopada 2026, 14:05|Monday, 30 February 2026, 2:05 PM|Monday, 2 March 2026
      |lunedì, 2 marzo 2026, 2:05|Monday, 2. March 2026, 2:05 xy|2026-03-02 xy 2:05|Jumatatu, 2 Machi 2026, 14:05|2 March 2569, 14:05`,
  };
  for (const [time, texts] of Object.entries(times))
    for (const text of texts.split(/\s*\|/))
      expect(read(text), text).toBe(time === 'none' ? undefined : Date.parse(`${time}Z`));
  const morning = 'lunedì, 2 marzo 2026, 2:05';
  expect(timeReader([morning, 'lunedì, 2 marzo 2026, 23:00'])(morning)).toBe(Date.parse('2026-03-02T02:05Z'));
});

const WORKSHEET =
  'Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)';

test('Moodle’s worksheet gives times to students and groups, and disagreements are named', async () => {
  const rows = [
    ['Ann', '', 'Red', 'Tuesday, 3 March 2026, 12:00 AM', ' - 1 day late'],
    ['Bo', '', 'Red', 'Tuesday, 3 March 2026, 12:00 AM', ' - Extension granted until: Friday, 6 March 2026, 1:00 PM'],
    ['Cy', 3, 'None', 'Sunday, 1 March 2026, 11:59 PM', ' - 30 secs late'],
    ['Di', 4, 'None', 'Monday, 2 March 2026, 12:00 AM', ''],
    ['Ed', 5, 'None', '02/03/2026 14:05', ' - 14 hours late'],
  ];
  const lines = rows.map(
    ([name, , group, when, remark], at) =>
      `Participant ${at + 1},${name},"Submitted for grading${remark}",${group},,100.00,Yes,"${when}",-`,
  );
  const files = rows.map(([name, id]) => [`${id ? `${name}_${id}` : 'Red_77'}_assignsubmission_file/sum.c`, '100']);
  const roster = [WORKSHEET, ...lines].join('\n');
  const { totals, warnings } = await grade(Object.fromEntries(files), { roster });
  expect(totals).toEqual({ 1: 80, 2: 80, 3: 100, 4: 90, 5: 'time' });
  expect(warnings).toContain('roster.csv:6: "02/03/2026 14:05" may be 2026-02-03 14:05 or 2026-03-02 14:05,');
  expect(warnings).toContain('granted an extension to Bo (2),');
  expect(warnings).toContain('the work of Di (4) is marked as late');
  expect(warnings).toContain('the work of Cy (3) is marked as on time');
  const settled = await grade(Object.fromEntries(files), { roster, grading: `${RULES}extensions: { Bo: 2026-03-06 }` });
  const resaved = roster.replace('Sunday, 1 March 2026, 11:59 PM', '28/02/2026 23:59');
  expect((await grade(Object.fromEntries(files), { roster: resaved })).totals).toMatchObject({ 3: 100, 5: 90 });
  expect(settled.totals[2]).toBe(100);
  expect(settled.warnings).not.toContain('Bo');
});

test('a plain roster gives times, and never says that work is on time', async () => {
  const times = [
    '2026-03-01 23:59',
    '2026-03-01T15:00:00Z',
    '2026-03-02 15:00:00 UTC',
    '3/2/2026 10:00',
    '2026-03-01',
    '',
  ];
  const roster = ['ID,Submitted', ...times.map((time, at) => `s${at},${time}`)].join('\n');
  const files = Object.fromEntries(times.map((_, at) => [`s${at}/sum.c`, '100']));
  const { totals, warnings } = await grade(files, { roster, grading: RULES.replace('23:59', '23:59:00') });
  expect(Object.values(totals)).toEqual([100, 90, 80, 'time', 'time', 'time']);
  expect(warnings).toContain('column "Submitted"');
  expect(warnings.match(/roster\.csv:.{30}/g)).toEqual([
    'roster.csv:5: "3/2/2026 10:00" may be 202',
    'roster.csv:6: "2026-03-01" cannot be read',
  ]);
});

test.each([
  ['3/13/2026 14:05', [], '2026-03-13 14:05'],
  ['13/03/2026 14:05:09', [], '2026-03-13 14:05:09'],
  ['3/3/2026 12:05 AM', [], '2026-03-03 0:05'],
  ['3/4/2026 14:05', [], '2026-03-04 14:05|2026-04-03 14:05'],
  ['3/4/2026 2:05\u202fPM', ['3/13/2026 9:00'], '2026-03-04 14:05'],
  ['3/4/2026 14:05', ['13/3/2026 9:00', '31/31/2026 9:00'], '2026-04-03 14:05'],
  ['3/4/2026 14:05', ['13/3/2026 9:00', '3/13/2026 9:00'], '2026-03-04 14:05|2026-04-03 14:05'],
  ['3/4/2026 14:05', ['13.3.2026 9:00', '2026/3/13 9:00'], '2026-03-04 14:05|2026-04-03 14:05'],
  ['3/13/26 14:05', [], '2026-03-13 14:05'],
  ['26/3/13 14:05', [], '2013-03-26 14:05|2026-03-13 14:05'],
  ['03.04.2026 14:05', [], '2026-04-03 14:05'],
  ['2026/3/4 12:05 pm', [], '2026-03-04 12:05'],
  ['2026. 3. 4 오후 2:05:00', [], '2026-03-04 14:05:00'],
  ...['2/30/2026 14:05', '3/13/2026', '3/13/2026 14:05 EST', '3/13/2026 14:05 AM', '3/13/2569 14:05'].map((text) => [
    text,
    [],
    '',
  ]),
])('a spreadsheet’s %s beside %j is "%s"', (text, others, times) => {
  expect(sheetTimeReader([text, ...others])(text).join('|')).toBe(times);
});

test('a roster’s time that is in doubt does not give way to a commit’s, and the teacher is told where it stands', async () => {
  const dir = folder();
  for (const name of ['kim', 'lee']) repository(join(dir, name), EARLY);
  const graded = (roster, grading = RULES) => grade(dir, { roster: roster.join('\n'), grading });
  const doubtful = ['ID,Submitted', 'kim,3/2/2026 10:00', 'lee,-'];
  expect((await graded(doubtful)).totals).toEqual({ kim: 'time', lee: 100 });
  expect((await graded(doubtful.with(2, 'lee,2/27/2026 9:00'))).totals).toEqual({ kim: 90, lee: 100 });
  expect(await graded(doubtful, RULES.replace(' }', `, handedIn: { kim: ${LATE} } }`))).toMatchObject({
    totals: { kim: 80 },
    warnings: '',
  });
  const twice = await graded(['ID,Name,Submitted', 'kim,K,2026-03-01 10:00', 'lee,L,', 'kim,K,2026-03-02 10:00']);
  expect(twice.warnings).toContain('roster.csv:2: "2026-03-01 10:00" differs from this student’s time on line 4');
  const columns = await graded(['ID,Submitted,Timestamp', 'kim,2026-03-01 10:00,2026-03-02 10:00', 'lee,,']);
  expect(columns.totals.kim).toBe('time');
  expect(columns.warnings).toContain('roster.csv:1: the columns "Submitted" and "Timestamp"');
});

test('Blackboard’s last attempt counts, even where an earlier one would get more', async () => {
  const files = {
    'HW_kim_attempt_2026-03-01-10-00-00_sum.c': '70',
    'HW_kim_attempt_2026-03-09-10-00-00_sum.c': '100',
    'HW_lee_attempt_2026-03-02-00-00-00_sum.c': '100',
  };
  expect((await grade(files)).totals).toEqual({ kim: 20, lee: 90 });
});

test('an attempt past the last day gives way to one that was in time', async () => {
  const files = {
    'HW_kim_attempt_2026-03-01-10-00-00_sum.c': '50',
    'HW_kim_attempt_2026-03-02-10-00-00_sum.c': '70',
    'HW_kim_attempt_2026-03-09-10-00-00_sum.c': '100',
    'HW_lee_attempt_2026-03-09-10-00-00_sum.c': '100',
    'HW_may_attempt_2026-03-01-10-00-00_sum.c': '60',
    'HW_may_attempt_2026-03-09-10-00-00_sum.rar': '',
    'HW_ng_attempt_2026-03-01-10-00-00_sum.rar': '',
    'HW_ng_attempt_2026-03-09-10-00-00_sum.c': '100',
  };
  const grading = RULES.replace(' }', ', until: 3d }');
  expect((await grade(files, { grading })).totals).toEqual({ kim: 63, lee: 0, may: 60, ng: 'unmatched' });
  const { unmatched } = await intake(files, { grading, ids: ['sum'] });
  expect(unmatched.find(({ path }) => path.includes('kim_attempt_2026-03-09')).reason).toMatch(/after the last day/);
  expect((await grade(files, { grading: `${grading}extensions: { kim: 2026-03-09 }` })).totals.kim).toBe(100);
});

const EXPORT =
  'Student,ID,Section,HW (1)\nPoints Possible,,,100\nAnn Lee,101,A,\nBo Roe,102,A,\nCy Poe,103,A,\nDi Orr,104,A,';
const GROUPS = `name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Lee, Ann",101,s1,ann,A,Red Team,7,\n"Roe, Bo",102,s2,bo,A,Red Team,7,\n"Poe, Cy",103,s3,cy,A,Blue,8,\n"Orr, Di",104,s4,di,A,Blue,8,`;
const CANVAS = { 'redteam_LATE_101_9001_sum.c': '80', 'poecy_103_9002_sum.c': '60' };

test('a Canvas group’s work counts for its members, where the download names the group', async () => {
  const grading = 'late: { penalty: 50% }';
  const beside = await grade(CANVAS, { roster: EXPORT, groups: GROUPS, grading });
  expect(beside).toMatchObject({ totals: { 101: 40, 102: 40, 103: 60, 104: null }, warnings: '' });
  expect(beside.judged).toHaveLength(2);
  expect((await grade(CANVAS, { roster: GROUPS, grading: '' })).totals).toEqual({ s1: 80, s2: 80, s3: 60, s4: null });
  expect((await grade(CANVAS, { roster: EXPORT, grading })).warnings).toMatch(
    /Ann Lee \(101\) for redteam.*under teams/,
  );
  const typed = { roster: EXPORT, grading: 'teams: { x: [101, 104] }' };
  expect((await grade(CANVAS, typed)).warnings).toBe('');
  const replaced = await grade(CANVAS, { ...typed, groups: GROUPS });
  expect(replaced.totals).toEqual({ 101: 80, 102: null, 103: 60, 104: 80 });
  expect(replaced.warnings).toContain('replaces "Red Team", and leaves out 102');
  await expect(grade(CANVAS, { groups: GROUPS })).rejects.toThrow('beside --roster');
  await expect(grade(CANVAS, { roster: EXPORT, groups: 'ID\n101' })).rejects.toThrow('puts nobody in a group');
});

test('a plain roster’s group is a team only where it hands in work as one', async () => {
  const roster = 'ID,Group\nann,Red\nbo,Red\ncy,Lab 1\ndi,Lab 1\ned,Lab 2\nflo,Lab 2';
  const files = { 'red/sum.c': '80', 'cy/sum.c': '60', 'Lab 2/ed/sum.c': '50' };
  const { totals } = await grade(files, { roster, grading: 'overrides: { Red: { sum: { adjust: -5 } } }' });
  expect(totals).toEqual({ ann: 75, bo: 75, cy: 60, di: null, ed: null, flo: null });
  const twice = grade({ ...files, 'x/sum.c': '1' }, { roster: 'ID,Group,Team\nann,Red,X' });
  await expect(twice).rejects.toThrow('ann is in both');
});

test('a time that is given for one member dates their own work, for the whole team', async () => {
  const totals = async (files, times) => {
    const grading = `${RULES.replace(' }', `, handedIn: { ${times} } }`)}teams: { red: [kim, lee] }`;
    return (await grade(files, { grading, roster: 'id\nkim\nlee' })).totals;
  };
  const both = { 'kim/sum.c': '50', 'lee/sum.c': '100' };
  expect(await totals(both, `kim: ${EARLY}, lee: ${LATE}`)).toEqual({ kim: 80, lee: 80 });
  expect(await totals(both, `kim: ${EARLY}`)).toEqual({ kim: 'time', lee: 'time' });
  expect(await totals({ 'lee/sum.c': '100' }, `lee: ${LATE}`)).toEqual({ kim: 80, lee: 80 });
  expect(await totals({ 'red/sum.c': '100', 'kim/sum.c': '50' }, `red: ${LATE}`)).toEqual({ kim: 80, lee: 80 });
});

test('without Git, a warning says why a repository has no time', async () => {
  const dir = folder();
  repository(join(dir, 'kim'), EARLY);
  vi.stubEnv('PATH', folder());
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await grade(dir)).toMatchObject({ totals: { kim: 'time' }, warnings: expect.stringMatching(/^Git is not/) });
});
