import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';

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

test('Brightspace’s ids match without their #, and keep it in the gradebook', async () => {
  const { gradebook } = await intake(FILES, { roster: 'OrgDefinedId,Name\n#20260001,김민수\n' });
  expect(gradebook[1]).toBe('#20260001,김민수,100');
});

test('the teacher is told which code page a roster was read in', async () => {
  const { warnings } = await intake(FILES, { roster: iconv.encode('학번,이름\n20260001,김민수\n', 'cp949') });
  expect(warnings).toEqual([expect.stringMatching(/read as CP949; if names such as 김민수 look wrong/)]);
});

test.each([
  ['gbk', 'gbk', '学号,姓名', '张伟,王芳,李娜'],
  ['shift_jis', 'shift_jis', '学籍番号,氏名', '山田太郎,佐藤花子,鈴木一郎'],
  ['cp949', 'cp949', '학번,이름', '김민수,이서연,박지훈'],
  ['windows-1250', 'cp852', 'ID,Name', 'Jiří Dvořák,Tomáš Černý,Kateřina Němcová'],
  ['windows-1250', 'cp852', 'ID,Name', 'Łukasz Wałęsa,Paweł Zieliński,Małgorzata Dąbrowska'],
  ['windows-1252', 'cp437', 'Matrikelnummer,Name', 'Jürgen Weiß,Zoë Müller,Åsa Björk'],
  ['windows-1252', 'cp437', 'Matricule,Nom', 'Hélène Lefèvre,François Côté,Chloé Bègue'],
  ['utf-16', 'utf-8', 'ID,Name', '김민수,张伟,Jiří Dvořák'],
])('a roster in %s meets zip names in %s: %s', async (ofRoster, ofNames, titles, list) => {
  const names = list.split(',');
  const rows = [titles, ...names.map((name, at) => `${at + 1},${name}`)];
  const files = names.map((name) => [iconv.encode(`${name}/sum.c`, ofNames), '100']);
  const { gradebook } = await intake(files, { roster: iconv.encode(rows.join('\r\n'), ofRoster) });
  expect(gradebook).toEqual(rows.map((row, at) => `${row},${at ? 100 : 'Total'}`));
});

test.each(['Roll No', 'Roll No.', 'Reg. No', 'Enrollment Number'])('ids with slashes, under "%s"', async (title) => {
  const folders = ['CS_2026_001', 'cs-2026-002', 'CS2026003'];
  const roster = `S.No,${title},Name\n1,CS/2026/001,Asha\n2,CS/2026/002,Ravi\n3,CS/2026/003,Mina\n`;
  const files = Object.fromEntries(folders.map((name, at) => [`${name}/sum.c`, `${at + 1}0`]));
  const { gradebook } = await intake(files, { roster });
  expect(gradebook.slice(1)).toEqual(['1,CS/2026/001,Asha,10', '2,CS/2026/002,Ravi,20', '3,CS/2026/003,Mina,30']);
});
