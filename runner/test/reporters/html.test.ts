import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, launchBrowser, newPage } from '../support/browser.ts';
import { folder, read, SUM_C, umpire } from '../support/umpire.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const LEAKY = `#include <stdio.h>\nint main(void) { int a; scanf("%d", &a); printf("%d ${MARKUP}", a); fprintf(stderr, "</script>%d", a); }`;
let dir;

beforeAll(async () => {
  dir = folder({
    'problems/sum/cases.yaml':
      'samples: [{ input: 123456 1, output: 123457 }]\nhidden: [{ input: 987654 1, output: 987655 }, { input: 5 5, output: 10 }]',
    'submissions/s1/sum.c': SUM_C.replace('a + b', 'a == 5 ? 0 : a + b'),
    'submissions/s2/sum.c': SUM_C,
    'submissions/s10/sum.c': SUM_C.replace('a + b', 'a == 5 ? 1 : a + b'),
    [`submissions/학생 ${MARKUP}/sum.c`]: LEAKY,
    'reports/feedback/notes.html': 'the teacher’s own',
    'reports/feedback/left.html': '<meta name="generator" content="Umpire">',
  });
  await umpire(dir, ['grade']);
});

test('each student gets a page with public cases whole, and only the verdict of hidden ones', () => {
  const names = readdirSync(join(dir, 'reports/feedback'));
  expect(names.sort()).toEqual([
    'notes.html',
    's1.html',
    's10.html',
    's2.html',
    '학생 _img src=x onerror=alert(1)_.html',
  ]);
  const page = read(dir, 'reports/feedback', names.at(-1));
  expect(page).toContain('123457');
  expect(page).toContain('wrong answer on a hidden case');
  expect(page).not.toMatch(/98765|<img|<script/);
});

describe.skipIf(!CHROMIUM)('report.html in Chromium', () => {
  let browser;
  let page;
  let faults;
  beforeAll(async () => {
    browser = await launchBrowser();
    ({ page, faults } = await newPage(browser, { offline: true }));
  });
  afterAll(() => browser?.close());
  const open = async () => {
    // Going to the same address again would keep the filters.
    await page.evaluate(() => history.replaceState(null, ''));
    await page.goto(pathToFileURL(join(dir, 'reports/report.html')).href);
  };
  const names = () => page.locator('#grid tbody tr:visible th').allTextContents();

  test('the grid sorts and filters', async () => {
    await open();
    await page.getByRole('button', { name: 'Total' }).click();
    expect(await names()).toEqual([`학생 ${MARKUP}`, 's1', 's10', 's2']);
    await page.selectOption('#kind', 'AC');
    expect(await names()).toEqual(['s2']);
    await page.selectOption('#kind', '');
    await page.fill('#search', '학생');
    expect(await names()).toHaveLength(1);
  });

  test('students who fail the same cases are grouped', async () => {
    await open();
    expect(await page.locator('svg').getAttribute('aria-label')).toBe('1 from 0%, 2 from 50%, 1 from 100%');
    await page.locator('.insights > div').last().getByRole('button').first().click();
    expect(await names()).toEqual(['s1', 's10']);
  });

  test('the keyboard alone opens a submission, whose text stays text', async () => {
    await open();
    await page.getByRole('button', { name: 'Total' }).focus();
    for (const key of ['Tab', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('dialog .lead .first code').allTextContents()).toEqual(['123457', `123456 ${MARKUP}`]);
    expect(await page.locator('dialog .source code').textContent()).toBe(LEAKY);
    expect(await page.locator('dialog .hljs-string').count()).toBeGreaterThan(0);
    await page.keyboard.press('Escape');
    expect(await page.evaluate(() => document.activeElement.dataset.result)).toBe('3');
    expect([faults, await page.locator('img').count()]).toEqual([[], 0]);
  });
});
