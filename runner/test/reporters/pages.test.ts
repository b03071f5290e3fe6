/** The offline pages, as a student and a teacher use them. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { nameOrder, nameSearch } from '../../src/model/names.ts';
import { findProgram } from '../../src/storage/search-path.ts';
import { writeFeedback, writeReports } from '../../src/web/offline/files.ts';
import { CHROMIUM, launchBrowser, newPage } from '../support/browser.ts';
import { folder, read, umpire } from '../support/umpire.ts';

const PDFTOTEXT = findProgram(['pdftotext']);
const counting = (line, before = '') => `n = int(input())\n${before}\nfor i in range(1, n + 1):\n    print(${line})\n`;
const upTo = (count) => JSON.stringify(Array.from({ length: count }, (_, at) => at + 1).join('\n'));
const cases = (...counts) => counts.map((count) => `  - { input: ${count}, output: ${upTo(count)} }\n`).join('');
const SOLUTIONS = {
  Zoe: counting('i'),
  Émile: counting('"oops" if i == 1500 else f" {i}"', `# ${'a long remark '.repeat(30)}ENDOFLINE`),
  adam: counting('"SECRET" if n == 7 else i'),
  Eve: counting('i', 'assert n != 7'),
  김민수: 'print(',
  강하늘: counting('0 if n == 7 else i'),
};
let dir;
let report;
let stdout;

beforeAll(async () => {
  dir = folder({
    'problems/count/problem.yaml':
      'checker: tokens\nreference: solutions/right.py\ngroups:\n  small: { points: 40 }\n  large: { points: 60, scoring: all }',
    'problems/count/solutions/right.py': counting('i'),
    'problems/count/cases.yaml': `samples:\n${cases(2000)}small:\n${cases(3, 7)}large:\n${cases(7, 9)}`,
    'grading.yaml': `timezone: UTC
late: { due: 2026-03-01 12:00, penalty: 10%, handedIn: { adam: 2026-03-02 15:05, ${Object.keys(SOLUTIONS)
      .filter((name) => name !== 'adam')
      .map((name) => `${name}: 2026-03-01 09:00`)} } }
overrides: { adam: { count: { adjust: -3, comment: No comments } } }`,
    ...Object.fromEntries(Object.entries(SOLUTIONS).map(([name, text]) => [`submissions/${name}/count.py`, text])),
  });
  const run = await umpire(dir, ['grade']);
  expect(run.stderr).not.toContain('error');
  stdout = run.stdout;
  report = JSON.parse(read(dir, 'reports/report.json'));
});

/** Writes the pages of the class with one student's result changed. */
function pageWith(author, change) {
  const results = report.results.map((result) =>
    result.author === author ? { ...result, ...change(result) } : result,
  );
  const other = folder();
  writeFeedback(other, { ...report, results }, () => []);
  return join(other, `feedback/${author}.html`);
}

test('no headline counts the reference as a student', () => {
  for (const text of [stdout, read(dir, 'reports/summary.md'), read(dir, 'reports/report.html')])
    expect(text).toContain('6 solutions: 1 AC, 3 WA, 1 RE, 1 CE (and 1 reference: 1 AC).');
});

test('names sort and are found whatever their accents, case and Unicode form', () => {
  const names = [
    'adam',
    'Đặng',
    'Émile',
    'Eve',
    'Łukasz',
    's2',
    'S10',
    'Søren',
    'Zoe',
    '강',
    '김'.normalize('NFD'),
    '나',
  ];
  expect(names.toReversed().sort(nameOrder)).toEqual(names);
  const found = ['DANG', 'emi', 'lukasz', 'soren', '김', '기', 'ÉVE'].map((query) => names.filter(nameSearch(query)));
  expect(found).toEqual([['Đặng'], ['Émile'], ['Łukasz'], ['Søren'], [names[10]], [], ['Eve']]);
});

describe.skipIf(!CHROMIUM || !PDFTOTEXT)('in Chromium', () => {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await launchBrowser();
    ({ page } = await newPage(browser));
    page.setDefaultTimeout(10_000);
  });
  afterAll(() => browser?.close());
  const visit = async (path, width = 1280) => {
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(() => history.replaceState(null, ''));
    await page.goto(pathToFileURL(path).href);
  };
  const feedbackOf = (name, width) => visit(join(dir, `reports/feedback/${name}.html`), width);
  const openReport = (width) => visit(join(dir, 'reports/report.html'), width);
  const text = (selector) => page.locator(selector).first().innerText();
  const names = () => page.locator('#grid tbody tr:visible th').allTextContents();
  const printed = async () => execFileSync(PDFTOTEXT, ['-layout', '-', '-'], { input: await page.pdf() }).toString();

  test('a student’s page opens with the mark, its steps and the first thing to mend', async () => {
    await feedbackOf('김민수');
    expect(await text('.summary')).toMatch(/Mend first: compile error.*SyntaxError/s);
    await feedbackOf('Émile');
    expect(await text('.mend')).toContain('case samples/1: line 1500, token 1: expected "1500", got "oops"');
    await feedbackOf('adam');
    expect(await text('h1 + .summary')).toMatch(
      /15 \/ 100.*20 from the tests, late, 10% off −2, No comments −3.*on a hidden case/s,
    );
    expect(await text('main')).toContain('1 of 2 cases passed. Each case earns its own share');
    expect(await text('main')).toMatch(/only if every case passes\. SKIP means not run: 1 case was left out/);
    expect(await page.locator('.diff').count()).toBe(0);
    expect(read(dir, 'reports/feedback/adam.html')).not.toContain('SECRET</');
  });

  test('a counterexample comes after a public case, and a note or a judge error is told in words', async () => {
    const counterexample = { verdict: 'WA', message: 'not so', input: '41\n', expected: 'yes', actual: 'no' };
    await visit(pageWith('adam', () => ({ counterexample })));
    expect(await text('.summary')).toMatch(/it fails on the input below: not so.*41/s);
    // Its checker named no place, so nothing is marked.
    expect(await page.locator('.lead pre').allTextContents()).toEqual(['41\n', 'yes', 'no']);
    expect(await page.locator('mark, .first').count()).toBe(0);
    await visit(pageWith('Émile', () => ({ counterexample })));
    expect(await text('.mend')).toContain('samples/1');
    await visit(pageWith('adam', () => ({ searchNote: 'No small input was found.' })));
    expect(await page.getByText('No small input was found.').count()).toBe(2);
    await visit(pageWith('adam', () => ({ verdict: 'JE', cases: [], message: 'SECRET' })));
    expect(await text('.summary')).toContain('the fault is in the judge or the problem');
    expect(await text('main')).not.toMatch(/SECRET|Mend first/);
  });

  test('the difference marks one token far down, and no line that the checker accepted', async () => {
    await feedbackOf('Émile');
    expect(await page.locator('mark').allTextContents()).toEqual(['1500', 'oops']);
    expect(await page.locator('.first').count()).toBe(2);
    expect((await page.locator('.diff .actual code').allTextContents()).join('|')).toBe(
      '| 1497| 1498| 1499|oops| 1501| 1502| 1503|',
    );
  });

  test('a dialog leads with the steps, how late it was, and the first failure', async () => {
    await openReport();
    await page.locator('tr', { hasText: 'adam' }).getByRole('button').click();
    expect(await text('dialog h2')).toContain('15/100');
    expect(await text('dialog .columns')).toMatch(
      /^20 from the tests, late, 10% off −2, No comments −3.*It came 1 day 3 hours 5 minutes after the deadline\.\s+WA Case small\/2/s,
    );
  });

  test('students share a mistake only if they share its verdict', async () => {
    await openReport();
    expect(await page.locator('.insights > div:last-child button').allTextContents()).toEqual([
      'WA on small: 2; WA on large: 12',
      'WA on all of samples1',
      'RE on small: 2; RE on large: 11',
      'CE: does not compile1',
    ]);
  });

  test('the filters and the table agree after Back and after a reload', async () => {
    await openReport();
    expect(await names()).toEqual(['reference', 'adam', 'Émile', 'Eve', 'Zoe', '강하늘', '김민수']);
    const returns = async (expected) => {
      await page.goto(pathToFileURL(join(dir, 'reports/feedback/Zoe.html')).href);
      for (const step of ['goBack', 'reload']) {
        await page[step]();
        const fields = [await page.inputValue('#search'), await page.inputValue('#kind')];
        expect([...fields, await page.isVisible('#chosen'), await names()]).toEqual(expected);
      }
    };
    await page.fill('#search', 'EMI');
    await page.selectOption('#kind', 'WA');
    await returns(['EMI', 'WA', false, ['Émile']]);
    await page.locator('.insights > div:last-child button').first().click();
    await page.getByRole('button', { name: 'Student' }).dblclick();
    await returns(['', '', true, ['강하늘', 'adam']]);
  });

  test('on a phone, names stay in view and nothing overlaps or sticks out', async () => {
    const spills = () =>
      page.$$eval('html, .case > span, #grid td, .ranking span', (all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent),
      );
    await feedbackOf('Émile', 390);
    expect(await spills()).toEqual([]);
    await openReport(240);
    const scrolled = await page.$eval('.scroller', (box) => {
      box.scrollTo(999, 0);
      return box.scrollLeft;
    });
    expect(scrolled).toBeGreaterThan(0);
    expect((await page.locator('#grid tbody th').first().boundingBox()).x).toBe(
      (await page.locator('.scroller').boundingBox()).x,
    );
    await page.setViewportSize({ width: 390, height: 800 });
    expect(await spills()).toEqual([]);
  });

  test('printing keeps every row of 200, and the evidence', async () => {
    const ids = Array.from({ length: 200 }, (_, at) => `pupil${at}x`);
    const result = report.results.find(({ author }) => author === 'Émile');
    const own = report.marks.authors.find(({ author }) => author === 'Émile');
    const marksOf = (author) => ({ ...own, author, marks: [{ ...own.marks[0], work: { author, path: result.path } }] });
    const large = folder();
    writeReports(
      large,
      {
        ...report,
        authors: ids.map((id) => ({ id, name: id })),
        results: ids.map((author) => ({ ...result, author })),
        marks: { ...report.marks, authors: ids.map(marksOf) },
      },
      () => [{ name: 'count.py', text: `${'pass\n'.repeat(150)}${SOLUTIONS.Émile}` }],
    );
    await visit(join(large, 'report.html'));
    expect(await page.$eval('.scroller', (box) => box.scrollHeight > box.clientHeight)).toBe(true);
    const paper = await printed();
    expect(paper.match(/pupil\d+x(?= +WA +100)/g)).toEqual(ids);
    expect(paper.match(/got "oops"/g)).toHaveLength(200);
    await page.locator('[data-result]').first().click();
    await page.locator('dialog .lead').waitFor();
    expect(await printed()).toMatch(/1503 +1503.*ENDOFLINE/s);
    await feedbackOf('Émile');
    expect(await printed()).toMatch(/1500 +oops.*1503 +1503.*ENDOFLINE/s);
    // On the screen, these two cases are folded.
    await feedbackOf('Eve');
    expect((await printed()).match(/^ *runtime error on a hidden case$/gm)).toHaveLength(2);
  });
});
