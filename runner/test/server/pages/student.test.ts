import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { CHROMIUM, launchBrowser } from '../../support/browser.ts';
import { courseWithUsers, startServer, WRONG } from '../../support/server.ts';
import { SUM_C } from '../../support/umpire.ts';

const inBrowser = test.skipIf(!CHROMIUM);
let server, browser, teacher, one, two;

beforeAll(async () => {
  let dir;
  ({ dir, teacher, one, two } = await courseWithUsers({ 'problems/exam/solutions/reference.py': 'print(2)' }));
  [server, browser] = await Promise.all([startServer(dir), CHROMIUM && launchBrowser()]);
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => Promise.all([browser?.close(), server.stop()]));

const signIn = (context, { name, password }) =>
  context.request.post(`${server.url}/api/session`, { data: { name, password } });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const shows = (page, text) => page.getByLabel('Source code').getByText(text).first().waitFor();
const countOf = async (user) => (await server.call(user.token, 'GET', '/api/submissions')).json.length;

async function tab(context, problem = 'sum') {
  const page = await context.newPage();
  await page.goto(`${server.url}/#problem/${problem}`);
  await page.getByLabel('Programming language').selectOption('c');
  return page;
}

async function visit(user, script, problem) {
  const context = await browser.newContext({ viewport: { width: 390, height: 700 } });
  context.setDefaultTimeout(20_000);
  if (script) await context.addInitScript(script);
  await signIn(context, user);
  return { context, page: await tab(context, problem) };
}

async function type(page, text) {
  await page.getByLabel('Source code').focus();
  for (const key of ['Control+a', 'Delete']) await page.keyboard.press(key);
  await page.keyboard.insertText(text);
}

inBrowser('a draft outlasts the first release, the starter, another language and a stale tab', async () => {
  const { context, page } = await visit(one, `localStorage.setItem('["draft","s01","sum","c"]', '// released')`);
  await page.locator('article math msub').first().waitFor();
  await page.getByLabel('Statement language').selectOption('ko');
  await page.getByRole('heading', { name: '합' }).waitFor();
  await shows(page, '// released');
  await button(page, 'Starter code').click();
  await page.getByText('Earlier drafts (1)').click();
  await button(page, 'Restore').click();
  for (const language of ['python', 'c']) await page.getByLabel('Programming language').selectOption(language);
  await shows(page, '// released');

  await context.addInitScript(
    `for (const name of ['storage', 'focus']) addEventListener(name, (event) => event.stopImmediatePropagation())`,
  );
  const asleep = await tab(context);
  await type(page, '// newer');
  await expect.poll(() => asleep.evaluate(() => JSON.stringify(localStorage))).toContain('// newer');
  await type(asleep, '// stale');
  await shows(page, '// stale');
  await page.getByText('Earlier drafts (2)').click();
  await button(page, 'Restore').first().click();
  await page.reload();
  await shows(page, '// newer');

  await signIn(context, two);
  await page.reload();
  await shows(page, 'Write your code here');
  expect(await page.getByText('Earlier drafts').count()).toBe(0);
});

inBrowser('files are added, renamed, removed and restored, and outlast signing out', async () => {
  const { page } = await visit(one);
  const tabs = page.getByRole('group', { name: 'Files' }).getByRole('button');
  const name = async (action, text) => {
    await button(page, action).press('Enter');
    await page.getByLabel('File name').fill(text);
    await page.keyboard.press('Enter');
  };
  await name('New file', 'a.h');
  await type(page, '// header');
  await name('Rename', '../b.h');
  await page.getByText('"../b.h"').waitFor();
  await name('Rename', 'b.h');
  await button(page, 'b.h').waitFor();
  await button(page, 'Remove').press('Enter');
  await page.getByText('Earlier drafts (1)').press('Enter');
  expect(await tabs.count()).toBe(1);
  await button(page, 'Restore').press('Enter');
  await button(page, 'Sign out').press('Enter');
  await page.getByLabel('Name', { exact: true }).fill(one.name);
  await page.getByLabel('Password').fill(one.password);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'sum' }).press('Enter');
  await button(page, 'b.h').press('Enter');
  await shows(page, '// header');
  expect(await tabs.count()).toBe(2);
});

inBrowser('with full storage a draft lasts as long as the tab, which says so, and files can be uploaded', async () => {
  const { page } = await visit(one, 'Storage.prototype.setItem = () => { throw new Error("full") }');
  await type(page, '// only here');
  await page.getByText('storage is full').waitFor();
  await page.getByRole('link', { name: 'Submissions' }).click();
  await page.getByRole('heading', { name: 'Submissions', level: 1 }).waitFor();
  await page.goBack();
  await shows(page, '// only here');
  const upload = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${text}`, 'utf16le') });
  await page
    .getByLabel('Upload files')
    .setInputFiles([
      upload('main.c', '#include "io.h"\r\nint main() { say(); }'),
      upload('io.h', '#include <stdio.h>\r\nvoid say() { puts("3"); }'),
    ]);
  await button(page, 'io.h').click();
  await shows(page, 'puts');
  await button(page, 'Run the samples').click();
  await page.getByText('1 of 1 sample as expected').waitFor();
});

inBrowser('work is submitted once, its result comes into view, and a trial stays apart from it', async () => {
  const { page } = await visit(one);
  const before = await countOf(one);
  await type(page, WRONG);
  await page.route('**/api/submissions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Submit').click();
  await page.getByText('it will not count twice').waitFor();
  await page.route('**/api/submissions/*', (route) => route.abort(), { times: 1 });
  await button(page, 'Submit').dblclick();
  await page.getByText('this page keeps asking').waitFor();
  const score = page.locator('#result').getByText('50/100').first();
  await expect.poll(async () => (await score.boundingBox()).y).toBeLessThan(680);
  expect(await countOf(one)).toBe(before + 1);

  await page.getByLabel('Source code').focus();
  await page.getByText('Your own input').press('Enter');
  for (const key of ['Tab', 'Control+a']) await page.keyboard.press(key);
  await page.keyboard.type('41 4');
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await page.locator('#trial figure', { hasText: 'Standard error' }).getByText('41').waitFor();
  expect(await page.locator('#trial').textContent()).not.toMatch(/accepted|AC/);
  expect([await score.isVisible(), await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
    true,
    390,
  ]);

  await type(page, '// later');
  await page.reload();
  await score.waitFor();
  await page.locator('#history').getByRole('link').first().click();
  await button(page, 'Open in the editor').click();
  await shows(page, 'stderr');
  await page.getByText('Earlier drafts').click();
  await button(page, 'Restore').first().click();
  await shows(page, '// later');
});

inBrowser('a tab whose sign-in has ended, or is another’s, asks again and then goes on', async () => {
  const { context, page } = await visit(one);
  const before = await countOf(one);
  await type(page, SUM_C);
  await signIn(context, two);
  await button(page, 'Submit').click();
  await page.getByText('s02 has since signed in').waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('that was not done').waitFor();
  await context.clearCookies();
  await button(page, 'Submit').click();
  await page.getByText('Your sign-in has ended').waitFor();
  await page.keyboard.type(one.password);
  const busy = { status: 503, headers: { 'retry-after': '0.1' }, json: { error: 'busy' } };
  await page.route('**/api/session', (route) => route.fulfill(busy), { times: 1 });
  await page.keyboard.press('Enter');
  await page.locator('#result').getByText('accepted').waitFor();
  expect([await countOf(one), await countOf(two)]).toEqual([before + 1, 0]);
});

inBrowser('a student sees their own deadline, and a plain sentence for a fault of the judge', async () => {
  const extensions = [{ user: 's02', deadline: '2099-06-15T12:00:00Z' }];
  const times = { opensAt: '2020-01-01T00:00:00Z', deadline: '2020-06-15T12:00:00Z' };
  await server.call(teacher.token, 'POST', '/api/assignments', {
    title: 'Week',
    problems: ['exam'],
    ...times,
    extensions,
  });
  const { page } = await visit(two, undefined, 'exam');
  expect(await page.locator('.deadline').textContent()).toMatch(/^Week is due on .*2099.*with your extension/);
  expect((await server.call(one.token, 'GET', '/api/problems/exam')).json.assignments).toMatchObject([
    { passed: true, extended: false },
  ]);
  await type(page, SUM_C);
  await button(page, 'Submit').click();
  await page.getByText('Tell your teacher, who can have it judged again').waitFor();
});

inBrowser('a long history turns its pages, and a teacher’s problem page leads to the rejudge', async () => {
  const { page } = await visit(teacher);
  expect(await page.getByRole('link', { name: 'Rejudge' }).getAttribute('href')).toBe('#rejudge/sum');
  const ids = [];
  for (let at = 0; at < 52; at++) ids.push((await server.submit(teacher.token, SUM_C)).json.id);
  await page.goto(`${server.url}/#submissions/teacher`);
  await button(page, 'Older').click();
  await expect.poll(() => page.locator('tbody th').allTextContents()).toEqual([`#${ids[1]}`, `#${ids[0]}`]);
});
