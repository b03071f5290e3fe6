import { pathToFileURL } from 'node:url';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { similarityHtml } from '../../src/web/offline/similarity.tsx';
import { hiddenNames } from '../../src/web/similarity/names.ts';
import { Side } from '../../src/web/similarity/side.tsx';
import { CHROMIUM, launchBrowser, newPage } from '../support/browser.ts';
import { folder } from '../support/umpire.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)>';
const lines = (count, text) => Array.from({ length: count }, (_, at) => `    ${text}_${at + 1} = step(${at}, "go")\n`);
const TEXTS = {
  'alovelace/sum.py': ['# By Ada Lovelace, who will recieve it\n', ...lines(199, 'left')].join(''),
  'jnunez/sum.py': [...lines(150, 'right'), `# By Jose Nunez ${HOSTILE}\n`].join(''),
  'jnunez/nunez_tools.py': lines(90, 'tool').join(''),
};
const range = (path, from, to) => ({ path, from, to });
const [A, B, TOOLS] = Object.keys(TEXTS);
const REGIONS = [
  { a: range(A, 3, 8), b: range(B, 120, 125) },
  { a: range(A, 10, 14), b: range(TOOLS, 70, 74) },
  { a: range(A, 180, 190), b: range(B, 2, 12) },
];
const ODDITY = {
  kind: 'comment',
  text: `Ada will recieve ${HOSTILE}`,
  sharedBy: 2,
  a: range(A, 1, 1),
  b: range(B, 151, 151),
};
const pair = (a, b, score, more = {}) => ({
  problem: 'sum',
  a,
  b,
  score,
  regions: [REGIONS[0]],
  oddities: [],
  ...more,
});
const CROWD = Array.from({ length: 3001 }, (_, at) => ({ id: `u${at}x`, name: `u${at}x` }));
const REPORT = {
  format: 1,
  threshold: 0.5,
  authors: [
    { id: 'alovelace', name: 'Ada Lovelace' },
    { id: 'jnunez', name: 'José Núñez' },
    { id: '20240117', name: '김민수' },
    ...CROWD,
  ],
  problems: [
    {
      id: 'sum',
      title: 'Sum',
      compared: 40,
      histogram: [2, 5, 9, 8, 6, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 1],
      clusters: [['alovelace', 'jnunez', '20240117']],
    },
  ],
  pairs: [
    pair('alovelace', 'jnunez', 0.93, { regions: REGIONS, oddities: [ODDITY] }),
    pair('20240117', 'jnunez', 0.82, { regions: [{ a: range('20240117/gone.py', 1, 2), b: REGIONS[0].b }] }),
    pair('alovelace', '2023/hopper/sum.py', 0.7, { outside: true }),
    ...CROWD.slice(1).map(({ id }, at) => pair(CROWD[at].id, id, 0.6)),
  ],
  skipped: [{ path: 'jnunez/big.py', reason: 'jnunez/big.py is larger than 1 MB' }],
};

test.each([
  ['// Ada LOVELACE <alovelace@example.org>', '// ••• ••• <•••@example.org>'],
  ['adaSort(ada_list, ada2, mylovelacesum)', '•••(•••_list, •••, •••)'],
  ['José Núñez, jose nunez, Jose\u0301', '••• •••, ••• •••, •••'],
  ['# 김민수가 작성 20240117', '# ••• 작성 •••'],
  ['# from Hopper', '# from •••'],
  ['Łovelace', '•••'],
  ['adapter = sum(canada)\r\nx = 20', 'adapter = sum(canada)\r\nx = 20'],
])('hiding names in %j', (text, hidden) => expect(hiddenNames(REPORT).text(text)).toBe(hidden));

test('a match far down a long file is still drawn as lines', () => {
  const files = [{ path: 'long.txt', text: 'x\n'.repeat(5200) }];
  const regions = [range('long.txt', 5100, 5104)];
  const html = renderToString(h(Side, { title: '', files, regions, names: hiddenNames(REPORT) }));
  expect(html.match(/data-region="0"/g)).toHaveLength(5);
});

describe.skipIf(!CHROMIUM)('the similarity page', () => {
  let browser, page, faults;
  const press = (name) => page.getByRole('button', { name }).first().click();
  const rows = () => page.locator('.pairs li').count();
  /** The first chosen line of each side, or false where it is out of view. */
  const chosen = () =>
    page.locator('.pane').evaluateAll((panes) =>
      panes.map((pane) => {
        const line = pane.querySelector('.chosen').closest('.line');
        const [own, around] = [line, pane].map((element) => element.getBoundingClientRect());
        const isInView = own.top >= around.top && own.bottom <= Math.min(around.bottom, innerHeight);
        return isInView && /\w+_\d+|# By/.exec(line.querySelector('code').textContent)[0];
      }),
    );

  beforeAll(async () => {
    const dir = folder({ 'page.html': [...similarityHtml(REPORT, (path) => TEXTS[path])].join('') });
    browser = await launchBrowser();
    ({ page, faults } = await newPage(browser, { viewport: { width: 1280, height: 800 } }));
    await page.goto(pathToFileURL(`${dir}/page.html`).href);
  });
  afterAll(() => browser.close());

  test('thousands of pairs are drawn a hundred at a time, and can be narrowed', async () => {
    await page.getByText('3003 pairs').waitFor();
    expect(await rows()).toBe(100);
    await press('Show more pairs');
    await expect.poll(rows).toBe(200);
    await page.getByLabel('Find a student').fill('lovel');
    await expect.poll(rows).toBe(2);
    await press('3 solutions');
    await expect.poll(() => page.locator('.pairs b').allTextContents()).toEqual(['93%', '82%']);
    await press('Show all pairs');
  });

  test('choosing a match brings its partner into view, in any file', async () => {
    await page.locator('.pairs button').first().press('Enter');
    await expect.poll(chosen).toEqual(['left_2', 'right_120']);
    await page.getByText('3 of 40 solutions have a match of 90% or more.', { exact: true }).waitFor();
    await page.getByText('left_9 =').click();
    await expect.poll(chosen).toEqual(['left_9', 'tool_70']);
    await page.keyboard.press('n');
    await expect.poll(chosen).toEqual(['left_179', 'right_2']);
    await page.locator('.oddities button').click();
    await expect.poll(chosen).toEqual(['# By', '# By']);
    expect(await page.locator('.pane').last().textContent()).toContain(HOSTILE);
  });

  test('the switch leaves no name on the page, and outlasts a reload', async () => {
    const names = /\bada\b|lovelace|jos[eé]|n[uú][nñ]ez|김민수|20240117|hopper|u\d+x/i;
    const shown = () => page.locator('main').innerHTML();
    expect(await shown()).toMatch(names);
    await page.getByRole('dialog').getByLabel('Hide names').check();
    await page.getByRole('region', { name: 'Student 2' }).waitFor();
    expect((await shown()).match(names)).toBeNull();
    await press('Next pair');
    await page.getByText('File 1 could not be read.').waitFor();
    await page.keyboard.press('Escape');
    await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toContain('93%');
    await page.reload();
    await page.getByRole('button', { name: 'Student 1 and Source 1' }).waitFor();
    expect((await shown()).match(names)).toBeNull();
  });

  test('on a phone both sides are in view, and nothing is wider than the screen', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    await press('Student 1 and Source 1');
    await expect.poll(chosen).toEqual(['left_2', 'right_120']);
    const overflows = (elements) => elements.map((element) => element.scrollWidth > element.clientWidth);
    expect(await page.locator('html, dialog').evaluateAll(overflows)).toEqual([false, false]);
    expect(faults).toEqual([]);
  });
});
