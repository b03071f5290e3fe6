import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';

const WORKSHEET = (comment) =>
  [
    'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments',
    `Participant 11,Ada Byron,Submitted for grading,,10.00,Yes,-,"${comment}"`,
    'Participant 12,Bo Lee,Submitted for grading,,10.00,Yes,-,Mine',
  ].join('\n');
const moodle = (score) => ({
  'Ada Byron_11_assignsubmission_file/sum.py': score,
  'Bo Lee_12_assignsubmission_file/sum.py': 'JE',
});
const BLACKBOARD = { 'HW_ada_attempt_2026-03-01-10-00-00_sum.py': '80' };
const grading = 'overrides: { Ada Byron: { sum: { adjust: -5, comment: "<b>[a]</b> & $&" } } }';

async function rowsOf(files, roster, options = {}) {
  return parse((await intake(files, { roster, ids: ['sum'], ...options })).bytes, { bom: true });
}

test('Moodle’s comment is HTML, keeps the teacher’s words, and is not written for an open mark', async () => {
  const [, ada, bo] = await rowsOf(moodle('80'), WORKSHEET('<p>Good</p>'), { grading });
  expect(ada[7].replace(/#\w{4}\]/, ']')).toBe(
    '<p>[Umpire: 75 of 100. 80 from the tests, &#60;b&#62;(a)&#60;/b&#62; &#38; $&#38; −5 ]</p><p>Good</p>',
  );
  expect(bo[7]).toBe('Mine');
});

test('a later run replaces its comment, unless the teacher has edited it', async () => {
  const commentAfter = async (score, cell) => (await rowsOf(moodle(score), WORKSHEET(cell), { grading }))[1][7];
  const [first, second] = [await commentAfter('80', ''), await commentAfter('90', '')];
  const saved = (cell) => `Hi ${cell.replace(']', '] Well done.')}`;
  expect(await commentAfter('90', saved(first.replaceAll('&#60;', '&lt;')))).toBe(saved(second));
  const edited = first.replace('tests', 'tests (see me)');
  expect(await commentAfter('90', edited)).toBe(second + edited);
});

test('a plain roster’s comment is text, and starts no formula', async () => {
  const [, ada] = await rowsOf({ 'ada/sum.py': '80' }, 'ID,Name,Comment\nada,Ada Byron,-5', { grading });
  expect(ada[2]).toMatch(/^\[Umpire: 75 of 100\. 80 from the tests, <b>\(a\)<\/b> & \$& −5 #\w{4}\] -5$/);
});

test.each([
  ['', 'SMART_TEXT', /^<p>\[Umpire: 80 of 100.*<\/p>Mine$/],
  ['HTML', 'HTML', /^<p>\[Umpire: 80 of 100.*<\/p>Mine$/],
  ['PLAIN_TEXT', 'PLAIN_TEXT', /^\[Umpire: 80 of 100.*\] Mine$/],
])('Blackboard’s comment follows the format "%s"', async (given, format, comment) => {
  const roster = `Username,HW [Total Pts: 20 Score] |2,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\nada,,Note,,Mine,${given}`;
  expect((await rowsOf(BLACKBOARD, roster))[1]).toEqual([
    'ada',
    '16',
    'Note',
    '',
    expect.stringMatching(comment),
    format,
  ]);
});

test.each([
  ['Total Pts: 100 Percentage', '80'],
  ['총점: 20 점수', '16'],
  ['Total Pts: 20 Percentage', undefined],
  ['Total de puntos: 20 Porcentaje', undefined],
  ['Total Pts: 100 Letter', undefined],
  ['Total Pts: 20 Complete/Incomplete', undefined],
  ['Total Pts: 20 Text', undefined],
  ['Total Pts: 20 Honours scale', undefined],
])('Blackboard’s column [%s] gets %s', async (kind, mark) => {
  const rows = rowsOf(BLACKBOARD, `Username,HW [${kind}] |2\nada,`);
  if (mark) expect((await rows)[1]).toEqual(['ada', mark]);
  else await expect(rows).rejects.toThrow(/"HW" is shown as .*set its primary display to Score/);
});
