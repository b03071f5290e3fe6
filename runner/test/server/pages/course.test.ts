import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, launchBrowser, newPage } from '../../support/browser.ts';
import { startCourse } from '../../support/course.ts';
import { SUM_C, until } from '../../support/umpire.ts';

describe.skipIf(!CHROMIUM)('the course’s pages', () => {
  let course, browser, page, faults;
  const open = async (name, address, width) => {
    const made = await newPage(browser, {
      viewport: { width, height: 800 },
      timezoneId: 'Asia/Seoul',
      extraHTTPHeaders: { authorization: `Bearer ${course.tokens[name]}` },
    });
    await made.page.goto(`${course.server.url}/#${address}`);
    return made;
  };
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const pick = async (label, name) => {
    await page.getByLabel(label).fill(name);
    await page.keyboard.press('Enter');
  };

  beforeAll(async () => {
    [course, browser] = await Promise.all([startCourse(['ann', 'bob', '<i>cyd']), launchBrowser()]);
    await course.handIn('ann', SUM_C, '2020-03-09T00:00:00Z');
    ({ page, faults } = await open('teacher', 'assignments', 390));
  });
  afterAll(() => Promise.all([browser.close(), course.server.stop()]));

  test('the form sets every rule, and saving it again changes none', async () => {
    await page.getByLabel('Title').fill('Week 1');
    await page.getByLabel('Opens').fill('2020-03-01T09:00');
    await page.getByLabel('Deadline, if any').fill('2020-03-07T23:59');
    await page.getByRole('checkbox', { name: 'sum' }).check();
    await page.getByLabel('Worth of sum').fill('40');
    await press('Add a column');
    await page.getByLabel('Name of column 1').fill('style');
    await page.getByLabel('Worth of column 1').fill('10');
    await pick('Start a team', 'ANN');
    await pick('Add to Team 1', 'bob');
    await page.getByLabel('Late work earns marks').check();
    await page.getByLabel('Grace').fill('10');
    await page.getByLabel('each day begun').fill('10');
    await page.getByLabel('It earns nothing').selectOption('days');
    await page.getByLabel('Days after').fill('3');
    await pick('Extend for', 'bob');
    await page.getByLabel('Deadline of bob').fill('2020-03-08T23:59');
    await pick('Fix for', '<i>cyd');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await press('Save');
    await page.getByRole('link', { name: 'Change' }).click();
    const saved = async () => (await course.as('teacher', 'GET', 'assignments/1')).json;
    const first = await saved();
    expect(first).toMatchObject({
      deadline: '2020-03-07T14:59:59.999Z',
      worth: [{ id: 'sum', worth: 40 }],
      manual: [{ id: 'style', worth: 10 }],
      zone: 'Asia/Seoul',
      late: { graceMs: 600_000, perDay: 10, until: 259_200_000 },
      extensions: [{ user: 'bob', deadline: '2020-03-08T14:59:59.999Z' }],
      penalties: [{ user: '<i>cyd', penalty: 0 }],
      teams: [{ name: 'Team 1', members: ['ann', 'bob'] }],
    });
    await page.getByRole('heading', { name: 'Change Week 1' }).waitFor();
    await press('Save');
    await page.getByRole('link', { name: 'Week 1' }).waitFor();
    expect(await saved()).toEqual(first);
  });

  test('the grid shows late and open marks with their steps, and a student sees their own', async () => {
    await page.getByRole('link', { name: 'Week 1' }).click();
    await page.getByLabel('steps').check();
    await page.getByLabel('Which students').selectOption('With late work');
    await page.getByLabel('Find a student').fill('ann');
    await page.getByText('1 student').waitFor();
    const row = page.locator('#grid tbody tr');
    expect(await row.textContent()).toMatch(
      /AC 32 late40 from the tests, 2 days late −8.*open: it is yet to be marked/,
    );
    expect(await row.getByRole('link', { name: 'ann' }).getAttribute('href')).toBe('#mark/1/ann');
    const { page: student, faults: own } = await open('bob', 'problems', 390);
    const card = student.getByRole('region', { name: 'Week 1' });
    expect(await card.textContent()).toMatch(/Mar 8, 2020.*with your extension.*36 \/ 40.*1 day late −4/);
    expect(own).toEqual([]);
  });

  test('the gradebook’s page names those whose open mark it leaves out', async () => {
    await page.getByRole('link', { name: 'Fill in your platform’s gradebook' }).click();
    const roster = { name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from('id,Week 1\nann,7') };
    await page.getByLabel('gradebook export').setInputFiles(roster);
    expect(await page.locator('details', { hasText: 'still open' }).locator('li').textContent()).toBe('ann');
  });

  test('nothing opens a hidden problem for practice without asking', async () => {
    const exam = { title: 'Exam', problems: ['sum', 'exam'], opensAt: '2999-01-01T00:00:00Z' };
    const { id } = (await course.as('teacher', 'POST', 'assignments', exam)).json;
    const status = async () => (await course.as('ann', 'GET', 'problems/exam')).status;
    await page.evaluate((address) => location.assign(address), `#assignments/${id}`);
    await page.getByRole('heading', { name: 'Change Exam' }).waitFor();
    await page.getByRole('checkbox', { name: 'exam' }).uncheck();
    for (const button of ['Save', 'Remove the assignment']) {
      await press(button);
      await page.getByRole('dialog').getByText('Students cannot see exam now').waitFor();
      await page.keyboard.press('Enter');
      expect(await status()).toBe(404);
    }
    await press('Save');
    await page.getByRole('dialog').waitFor();
    await page.goBack();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.goForward();
    await page.getByRole('checkbox', { name: 'exam' }).uncheck();
    await press('Save');
    await press('Save, and open for practice');
    await page.getByRole('link', { name: 'Week 1' }).waitFor();
    expect(await status()).toBe(200);
  });

  test('the grid of a renamed problem keeps its marks, and asks what it has become', async () => {
    renameSync(join(course.dir, 'problems/sum'), join(course.dir, 'problems/add'));
    await until(async () => (await course.as('teacher', 'GET', 'gone-problems')).json.length > 0);
    await page.getByRole('link', { name: 'Week 1' }).click();
    await page.getByRole('link', { name: 'AC 32' }).waitFor();
    await page.getByLabel('It is now').selectOption('add');
    await press('Move its submissions');
    await press('Move them');
    await page.getByText('1 submission moved to add').waitFor();
    await page.getByRole('columnheader', { name: 'add' }).waitFor();
    expect(faults).toEqual([]);
  });
});
