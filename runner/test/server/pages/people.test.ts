import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, launchBrowser, newPage } from '../../support/browser.ts';
import { canvasCsv } from '../../support/rosters.ts';
import { courseWithUsers, startServer } from '../../support/server.ts';

describe.skipIf(!CHROMIUM)('the pages for people', () => {
  let server, browser, page, teacher;
  const press = (name) => page.getByRole('button', { name, exact: true }).last().press('Enter');
  const upload = (label, text) =>
    page.getByLabel(label).setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  const saved = async (button) => {
    const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
    return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
  };
  const accounts = async () => (await server.call(teacher.token, 'GET', '/api/users')).json;

  beforeAll(async () => {
    const course = await courseWithUsers();
    ({ teacher } = course);
    [server, browser] = await Promise.all([startServer(course.dir), launchBrowser()]);
    ({ page } = await newPage(browser, { viewport: { width: 390, height: 800 } }));
  });
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  test('a sign-in that is turned away says so, and goes on by itself', async () => {
    const busy = { status: 503, headers: { 'retry-after': '0.5' }, json: { error: 'busy' } };
    await page.goto(`${server.url}/#students`);
    await page.getByLabel('Name').fill('teacher');
    await page.getByLabel('Password').fill(teacher.password);
    await press('Show');
    expect(await page.getByLabel('Password').getAttribute('type')).toBe('text');
    await page.route('**/api/session', (route) => route.fulfill(busy), { times: 1 });
    await press('Sign in');
    await page.getByText('Many people are signing in').waitFor();
    await page.getByRole('heading', { name: 'Students' }).waitFor();
  });

  test('a roster is previewed, and its passwords outlast a stray click and print whole', async () => {
    const many = Array.from({ length: 198 }, (_, at) => `00${at + 100},Student ${at}`);
    await upload('Roster', ['Roll No,Name', 's01,Sam <b>One</b>', 'kim,Ann Kim', 'Kim,Bo Kim', ...many].join('\n'));
    await page.getByText('Gone: 1').waitFor();
    expect(await page.locator('summary').allTextContents()).toEqual([
      'To settle: 1',
      'New: 199',
      'Changed: 1',
      'Gone: 1',
    ]);
    expect(await accounts()).toHaveLength(3);
    await page.getByLabel('Another name').fill('bo');
    await page.keyboard.press('Tab');
    await page.getByText('Signs in as bo').waitFor();
    await page.getByLabel('For s02').selectOption('disable');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    await press('Apply the roster');
    await page.getByText('200 accounts made, 1 changed, 1 disabled.').waitFor();

    await page.getByRole('link', { name: 'Assignments' }).click();
    await page.getByRole('link', { name: 'Students' }).click();
    await page.locator('#passwords').waitFor();
    const [dialog] = await Promise.all([
      page.waitForEvent('dialog'),
      page.evaluate(() => void setTimeout(() => location.reload())),
    ]);
    expect(dialog.type()).toBe('beforeunload');
    await press('Close the list');
    await press('Cancel');
    await page.emulateMedia({ media: 'print' });
    const hidden = await page
      .locator('#passwords .scroller')
      .evaluate((list) => list.scrollHeight - list.clientHeight + list.scrollWidth - list.clientWidth);
    expect([hidden, await page.locator('code:visible').count(), await page.locator('#accounts').isVisible()]).toEqual([
      0,
      200,
      false,
    ]);
    await page.emulateMedia({ media: null });
    expect((await saved('Save as CSV'))[1]).toContain('"=""00100""","Student 0"');
  });

  test('two accounts are merged, and one is renamed', async () => {
    for (const name of ['bo', 'kim']) await page.getByLabel(`Tick ${name}`).press('Space');
    await press('Merge two');
    await page.getByLabel('The account that stays').selectOption('1');
    await press('Merge into kim');
    await page.getByText('The work of bo now belongs to kim').waitFor();
    await page.getByLabel('Tick kim').press('Space');
    await press('Rename');
    await page.getByLabel('Name for signing in').fill('akim');
    await page.keyboard.press('Enter');
    await page.locator('#passwords').getByText('akim').waitFor();
    expect((await accounts()).filter(({ fullName }) => fullName.endsWith('Kim'))).toMatchObject([{ name: 'akim' }]);
  });

  test('a gradebook shows who is unmatched on both sides, and remembers what is settled', async () => {
    const gradebook = canvasCsv('"0, Student",55,00100,', '"Stranger, A",56,77,');
    await page.evaluate(() => location.assign('#gradebook/all'));
    await upload('gradebook export', gradebook);
    await page.getByText('1 of 2 rows matched').waitFor();
    expect(await page.locator('summary').allTextContents()).toEqual([
      'Rows to settle: 1',
      'Accounts without a row: 200',
      'Nothing handed in: 1',
      'Matched: 1',
    ]);
    await page.getByLabel('Account for Stranger').focus();
    await page.getByLabel('Account for Stranger').selectOption('=akim');
    await page.getByText('2 of 2 rows matched').waitFor();
    await page.getByLabel('The column').selectOption('Week 2 (72)');
    expect((await saved('Save with the marks'))[0]).toBe('All-problems-gradebook.csv');
    await page.getByText('2 of them get no mark').waitFor();
    const roster = Buffer.from(gradebook).toString('base64');
    const { rows } = (await server.call(teacher.token, 'POST', '/api/gradebook/preview', { roster })).json;
    expect(rows[1]).toMatchObject({ by: 'hand', account: { name: 'akim' } });
  });
});
