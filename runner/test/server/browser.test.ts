import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHROMIUM, launchBrowser, newPage } from '../support/browser.ts';
import { COURSE, startServer, WRONG } from '../support/server.ts';
import { folder, SUM_C, until } from '../support/umpire.ts';

const ROSTER = {
  name: 'roster.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from('id,name\n101,학생 <b>하나</b>\n102,=Second\n'),
};

async function saved(page, press) {
  const [download] = await Promise.all([page.waitForEvent('download'), press()]);
  return readFileSync(await download.path(), 'utf8');
}

test.skipIf(!CHROMIUM)('a teacher’s and a student’s whole path', async () => {
  const server = await startServer(folder(COURSE));
  const browser = await launchBrowser();
  try {
    const { page: teacher, faults } = await newPage(browser);
    const [link] = await until(() => /http\S+#setup\S+/.exec(server.log));
    await teacher.goto(link);
    await teacher.getByLabel('Name').fill('teacher');
    await teacher.getByLabel('New password').fill('a long password');
    await teacher.keyboard.press('Enter');
    await teacher.getByLabel('Roster').setInputFiles(ROSTER);
    expect(
      (
        await server.call(undefined, 'POST', '/api/setup', {
          key: link.split('/').at(-1),
          name: 'again',
          password: 'a long password',
        })
      ).status,
    ).toBe(403);
    await teacher.getByRole('button', { name: 'Apply the roster' }).click();
    const passwords = await saved(teacher, () => teacher.getByRole('button', { name: 'Save as CSV' }).click());
    expect(passwords).toContain(`"'=Second"`);
    await teacher.getByRole('link', { name: 'Assignments' }).click();
    await teacher.getByLabel('may practise').uncheck();
    await teacher.getByLabel('Title').fill('Week 1');
    await teacher.getByLabel('sum').check();
    await teacher.getByRole('button', { name: 'Save' }).click();
    await teacher.getByRole('link', { name: 'Week 1' }).waitFor();

    const { page: student, faults: studentFaults } = await newPage(browser, { viewport: { width: 390, height: 800 } });
    await student.goto(server.url);
    await student.getByLabel('Name').fill('101');
    await student.getByLabel('Password').fill(/"101",.*,"(.*)"/.exec(passwords)[1]);
    await student.keyboard.press('Enter');
    await student.getByRole('link', { name: 'sum' }).waitFor();
    expect(await student.locator('tbody th').allTextContents()).toEqual(['sum']);
    await student.getByRole('link', { name: 'sum' }).press('Enter');
    await student.getByLabel('Programming language').selectOption('c');
    const type = async (source) => {
      await student.getByLabel('Source code').focus();
      await student.keyboard.press('Control+a');
      await student.keyboard.press('Delete');
      await student.keyboard.insertText(source);
    };
    await type(WRONG);
    await student.getByRole('button', { name: 'Submit' }).click();
    await student.getByRole('status').getByText('50/100').waitFor();
    expect(await student.content()).not.toContain('98765');
    await type(SUM_C.replace('printf', 'usleep(a == 5 ? 1500000 : 0); printf'));
    await student.getByRole('button', { name: 'Submit' }).click();
    await student.getByText('2 of 3').waitFor();
    await student.locator('#history .AC').waitFor();
    expect(await student.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);

    await teacher.getByRole('link', { name: 'Week 1' }).click();
    expect(await teacher.locator('#scoreboard tbody tr').textContent()).toBe('1학생 <b>하나</b> 101100');
    expect(await saved(teacher, () => teacher.getByRole('button', { name: 'report.html' }).click())).toContain(
      '<h1>Week 1</h1>',
    );
    expect(await saved(teacher, () => teacher.getByRole('button', { name: 'Save' }).first().click())).toContain(
      '100 / 100',
    );
    await teacher.getByRole('link', { name: 'Submissions' }).click();
    await teacher.locator('tr', { hasText: 'WA' }).getByRole('link').first().click();
    await teacher.locator('.diff').getByText('987655').waitFor();
    await student.getByRole('button', { name: 'Sign out' }).click();
    await student.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect([...faults, ...studentFaults]).toEqual([]);
  } finally {
    await browser.close();
    await server.stop();
  }
});
