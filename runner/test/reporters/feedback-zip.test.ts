import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeFeedbackZip, writeFeedbackZip } from '../../src/reporters/feedback-zip.ts';
import { Quota, unpackZip } from '../../src/storage/zip.ts';
import { intake } from '../support/intake.ts';
import { folder } from '../support/umpire.ts';

const nameOf = (id) => `Participant_${id}_assignsubmission_file_feedback.html`;
const WORKSHEET = [
  'Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)',
  ...['11,Ada Byron,Red', '12,Bo Lee,Red', '13,Cy Park,Blue', '14,Di Kim,Green'].map(
    (row) => `Participant ${row.replace(/,(\w+)$/, ',Submitted for grading,$1')},,10.00,Yes,-`,
  ),
].join('\n');

async function zipped(pages) {
  const files = { 'Red_14_assignsubmission_file/sum.py': '80', 'Blue_2_assignsubmission_file/sum.py': 'JE' };
  const { report, feedbackNames } = await intake(files, { roster: WORKSHEET, ids: ['sum'] });
  const dir = folder(Object.fromEntries(pages.map((id) => [`feedback/${id}.html`, `page ${id}`])));
  return { dir, lines: writeFeedbackZip(dir, report, new Map(Object.entries(feedbackNames))) };
}

test('each member of a group gets their own page, and an open mark gets none', async () => {
  const { dir, lines } = await zipped([11, 12, 13, 14]);
  expect(await lines).toEqual(['feedback.zip has pages for 2 students.']);
  const [path, into] = [join(dir, 'feedback.zip'), folder()];
  const { files } = await unpackZip(path, into, new Quota({ bytes: 1e6, files: 10 }), () => false);
  expect(files.map(([name]) => [name, readFileSync(join(into, name), 'utf8')])).toEqual([
    [nameOf(11), 'page 11'],
    [nameOf(12), 'page 12'],
  ]);
  removeFeedbackZip(dir);
  expect(existsSync(path)).toBe(false);
  writeFileSync(path, 'the teacher’s');
  removeFeedbackZip(dir);
  expect(existsSync(path)).toBe(true);
});

test('a page that cannot be read leaves no zip file', async () => {
  const { dir, lines } = await zipped([11]);
  await expect(lines).rejects.toThrow('feedback.zip: cannot be written');
  expect(existsSync(join(dir, 'feedback.zip'))).toBe(false);
});

test('without Moodle’s worksheet a number may be a group’s, so nobody gets a page', async () => {
  const files = { 'Ada Byron_11_assignsubmission_file/sum.py': '80', 'Red_12_assignsubmission_file/sum.py': '80' };
  for (const roster of [undefined, 'ID,Name\n12,Ada Byron']) {
    const { feedbackNames, warnings } = await intake(files, { roster });
    expect(feedbackNames).toEqual({});
    expect(warnings.join()).toContain('so there is no feedback.zip');
  }
});

test('an upload to Brightspace that holds two authors’ work gets no page', async () => {
  const [ada, bo] = ['501-9 - Ada Byron', '502-9 - Bo Lee'].map((who) => `${who} - Mar 1, 2026 1159 PM`);
  const files = { [`${ada}/sum.py`]: '80', [`${ada}/max.py`]: '80', [`${bo}/sum.py`]: '80' };
  const roster = 'ID,Name\n12,Ada Byron\n11,Bo Lee\n13,Cy Park';
  const pages = { 11: `${bo}/feedback.html`, 12: `${ada}/feedback.html` };
  expect((await intake(files, { roster })).feedbackNames).toEqual(pages);
  const grading = `matches: { "${ada}/max.py": { author: 13 } }`;
  expect((await intake(files, { roster, grading })).feedbackNames).toEqual({ 11: pages[11] });
});
