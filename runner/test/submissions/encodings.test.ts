import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { intake } from './support.ts';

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
