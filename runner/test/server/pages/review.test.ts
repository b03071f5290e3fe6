import { afterAll, beforeAll, expect, test } from 'vitest';
import { splitHighlighted } from '../../../src/web/components/source-lines.tsx';
import { CHROMIUM, launchBrowser, newPage } from '../../support/browser.ts';
import { courseWithUsers, startServer } from '../../support/server.ts';
import { until } from '../../support/umpire.ts';

const HALF = '"""Adds\ntwo <b>numbers</b>."""\na, b = map(int, input().split())\nprint(a + b if a < 9 else a)\n';
const FULL = [
  { name: 'main.py', text: 'from helper import add\r\nprint(add(*map(int, input().split())))\r\n' },
  { name: 'helper.py', text: 'def add(a, b):\n    return a + b\n' },
];

let server, browser, teacher, one, two, half, full;

async function handIn({ token }, more) {
  const { id } = (await server.submit(token, undefined, { language: 'python', ...more })).json;
  await server.verdict(token, id);
  return id;
}

async function assignment(more = {}) {
  const fields = {
    title: 'Week 1',
    problems: ['sum'],
    opensAt: '2020-01-01T00:00:00Z',
    manual: [{ id: 'style', worth: 20 }],
    ...more,
  };
  const { id } = (await server.call(teacher.token, 'POST', '/api/assignments', fields)).json;
  const as = (user) => (path, body?) =>
    server.call(user?.token, body ? 'PUT' : 'GET', `/api/assignments/${id}/${path}`, body);
  return { id, fields, as, ask: as(teacher) };
}

async function pageOf({ token }, address, options = {}) {
  const opened = await newPage(browser, options);
  await opened.page.context().addCookies([{ name: 'umpire', value: token, url: server.url }]);
  await opened.page.goto(`${server.url}/#${address}`);
  return opened;
}

beforeAll(async () => {
  const course = await courseWithUsers({
    'problems/sum/solutions/reference.c':
      '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }',
  });
  ({ teacher, one, two } = course);
  [server, browser] = await Promise.all([startServer(course.dir, ['--jobs', '1']), CHROMIUM && launchBrowser()]);
  half = await handIn(one, { source: HALF });
  full = await handIn(two, { files: FULL });
});
afterAll(() => Promise.all([server.stop(), browser?.close()]));

test('a span that crosses lines is whole on each of them', () => {
  expect(splitHighlighted('a<span class="x">b\n<span class="y">c</span>\nd</span>\ne')).toEqual([
    'a<span class="x">b</span>',
    '<span class="x"><span class="y">c</span></span>',
    '<span class="x">d</span>',
    'e',
  ]);
});

test('until the release, no answer to a student changes with what the teacher gives', async () => {
  const { id, as, ask } = await assignment();
  const { paths } = (await server.call(undefined, 'GET', '/api/openapi.json')).json;
  const readable = Object.keys(paths).filter((path) => paths[path].get?.tags[0] === 'user');
  const asked = new Set(readable.flatMap((path) => [id, half, 'sum'].map((part) => path.replace(/\{\w+\}/g, part))));
  const answers = () =>
    Promise.all([...asked].map(async (path) => [path, (await server.call(one.token, 'GET', path)).text]));
  const before = await answers();
  await ask('comments', { submission: half, file: 0, line: 4, text: 'Why <9?' });
  const given = [
    { column: 'style', score: 15, comment: 'Tidy' },
    { column: 'sum', adjust: -4, comment: 'No checks' },
  ];
  expect((await ask('review/s01', { given, seen: [half] })).json).toMatchObject({
    state: 'marked',
    own: { total: 61 },
  });
  expect(await answers()).toEqual(before);
  expect((await as(one)('marks')).json).toMatchObject({ released: false, worth: 100, own: { total: 50 } });

  await ask('release', { released: true });
  const shown = await as(one)('marks');
  expect(shown.json).toMatchObject({
    worth: 120,
    own: { total: 61 },
    works: [{ files: [{ comments: [{ line: 4, text: 'Why <9?' }] }] }],
  });
  expect(shown.text).not.toContain('98765');
  expect((await server.call(one.token, 'GET', '/api/progress')).json).toMatchObject([
    { problems: [{ id: 'sum', mark: 46 }], manual: [{ id: 'style', mark: 15, worth: 20 }] },
  ]);
  expect((await as(two)('marks')).text).not.toMatch(/Why|Tidy|No checks|s01/);
  await ask('release', { released: false });
  expect(await answers()).toEqual(before);

  for (const [path, body] of [
    ['review'],
    ['review/s01'],
    ['review/s01', { given, seen: [] }],
    ['comments', {}],
    ['release', { released: true }],
  ])
    expect(await Promise.all([undefined, one, two].map(async (user) => (await as(user)(path, body)).status))).toEqual([
      401, 403, 403,
    ]);
});

test('a mark or comment that makes no sense is refused, and nothing of it is saved', async () => {
  const { id, fields, ask } = await assignment();
  const statuses = [];
  for (const bad of [
    { column: 'style', score: 21 },
    { column: 'style', score: -1 },
    { column: 'style', adjust: 1 },
    { column: 'sum', score: 5, adjust: 1 },
    { column: 'exam', score: 1 },
  ])
    statuses.push((await ask('review/s01', { given: [{ column: 'sum', adjust: -1 }, bad], seen: [] })).status);
  expect(statuses).toEqual([400, 400, 400, 400, 404]);
  const tooHigh = await ask('review/s01', { given: [{ column: 'style', score: 21 }], seen: [] });
  expect(tooHigh.json.error).toMatch(/^style: .*\b20\b/);
  expect((await ask('review/s01')).json).toMatchObject({ given: [], state: 'unmarked' });
  await ask('review/s01', { given: [{ column: 'style', score: 15 }], seen: [] });
  const lowered = { ...fields, manual: [{ id: 'style', worth: 10 }] };
  expect((await server.call(teacher.token, 'PUT', `/api/assignments/${id}`, lowered)).text).toContain(
    'the 15 that s01',
  );
  const comment = async (more) =>
    (await ask('comments', { submission: half, file: 0, line: 1, text: 'First', ...more })).status;
  for (const bad of [{ line: 5 }, { file: 1 }, { submission: 999 }]) expect(await comment(bad)).toBe(404);
  expect([
    await comment({ replaces: '' }),
    await comment({ replaces: '' }),
    await comment({ replaces: '', text: 'Second' }),
  ]).toEqual([200, 200, 409]);
});

test('a teacher does not replace another’s marks without being told', async () => {
  const { ask } = await assignment();
  const save = (change, replaces) => ask('review/s01', { given: [change], replaces, seen: [] });
  const first = { column: 'style', score: 15, comment: 'Tidy' };
  for (const change of [first, first, { column: 'sum', adjust: -1 }]) expect((await save(change, [])).status).toBe(200);
  const second = { column: 'style', score: 3 };
  expect(await save(second, [])).toMatchObject({
    status: 409,
    text: expect.stringContaining('style is now 15, “Tidy”'),
  });
  expect((await save(second, (await ask('review/s01')).json.given)).json.own.total).toBe(52);
});

test('manual columns take their marks to new names, even when they swap them', async () => {
  const columns = (...pairs) => pairs.map(([id, worth]) => ({ id, worth }));
  const { id, fields, ask } = await assignment({ manual: columns(['a', 20], ['b', 5]) });
  await ask('review/s01', {
    given: [
      { column: 'a', score: 15 },
      { column: 'b', score: 4 },
    ],
    seen: [],
  });
  const rename = async (manual, ...pairs) => {
    const renamed = pairs.map(([from, to]) => ({ from, to }));
    return (await server.call(teacher.token, 'PUT', `/api/assignments/${id}`, { ...fields, manual, renamed })).status;
  };
  const marks = async () => (await ask('review/s01')).json.own.marks.map(({ mark }) => mark);
  expect([await rename(columns(['c', 10]), 'ac'), await rename(columns(['c', 20]), 'xc')]).toEqual([400, 400]);
  expect([await rename(columns(['a', 5], ['b', 20]), 'ab', 'ba'), await marks()]).toEqual([200, [50, 4, 15]]);
  expect([await rename(columns(['a', 20]), 'ba'), await marks()]).toEqual([200, [50, 15]]);
});

test('comments on a problem that has left for an exam show none of its cases', async () => {
  const course = await assignment({ problems: ['sum', 'exam'] });
  const submission = await handIn(one, { problem: 'exam', source: 'print(2)' });
  await course.ask('comments', { submission, file: 0, line: 1, text: 'Why 2?' });
  await course.ask('release', { released: true });
  expect((await course.as(one)('marks')).text).toContain('EXAM-SECRET');
  await assignment({ problems: ['exam'], opensAt: '2999-01-01T00:00:00Z' });
  await server.call(teacher.token, 'PUT', `/api/assignments/${course.id}`, { ...course.fields, problems: ['sum'] });
  const { text } = await course.as(one)('marks');
  expect([text.includes('Why 2?'), text.includes('EXAM-SECRET')]).toEqual([true, false]);
});

test('a team shares comments, which stay in sight when other work comes to count', async () => {
  const { id, fields, as, ask } = await assignment();
  await ask('comments', { submission: half, file: 0, line: 3, text: 'On the first' });
  await ask('review/s01', { given: [{ column: 'style', score: 10, comment: 'Only mine' }], seen: [half] });
  await server.call(teacher.token, 'PUT', `/api/assignments/${id}`, {
    ...fields,
    teams: [{ name: 'red', members: ['s01', 's02'] }],
  });
  await ask('comments', { submission: full, file: 1, line: 2, text: 'On the <helper>' });
  expect((await ask('review')).json.students.map(({ state }) => state)).toEqual(['changed', 'unmarked']);
  await ask('release', { released: true });
  expect((await as(one)('marks')).json.works).toMatchObject([
    { id: full, counts: true, files: [{ comments: [] }, { comments: [{ text: 'On the <helper>' }] }] },
    { id: half, counts: false, files: [{ comments: [{ text: 'On the first' }] }] },
  ]);
  const page = (await ask('feedback/s01')).text;
  expect(page).toMatch(
    /Only mine.*return a \+ b<\/code><p class="comment">On the &lt;helper>.*other work.*On the first/s,
  );
  expect((await ask('grades.csv')).text).toMatch(/s01.*\b110\b/);
  const mate = await as(two)('marks');
  expect([
    mate.text.includes('Only mine'),
    mate.json.own.marks[0].passedOver[0].mark,
    mate.json.works[1].result,
  ]).toEqual([false, null, null]);
  await ask('review/s02', { given: [{ column: 'style', score: 12 }], seen: [full], forTeam: true });
  expect((await ask('review/s01')).json).toMatchObject({ state: 'marked', own: { total: 112 } });
});

test.skipIf(!CHROMIUM)('a teacher marks by keyboard and loses nothing typed, and the student reads it', async () => {
  const { id, ask } = await assignment();
  const { page, faults } = await pageOf(teacher, `mark/${id}`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const box = page.getByLabel('Comment on line 4');
  await page.locator('.line .hljs-string').getByText('two <b>numbers</b>').waitFor();
  await press('c', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await page.keyboard.type('just <i>half');
  await press('Escape', 'j');
  await page.getByText('helper.py').waitFor();
  await page.getByText('not saved for s01').waitFor();
  await press('k');
  expect(await box.inputValue()).toBe('just <i>half');
  await page.reload();
  await box.focus();
  await press('Control+End');
  await page.keyboard.type('!');
  await page.route('**/comments', (route) => route.abort(), { times: 1 });
  await box.press('Control+Enter');
  await page.getByText('cannot be reached').waitFor();
  await page.locator('.comment form:not([aria-busy])').waitFor();
  expect(await box.inputValue()).toBe('just <i>half!');
  await box.press('Control+Enter');
  await box.waitFor({ state: 'detached' });

  await press('m');
  await page.keyboard.type('1o');
  await press('Enter');
  await page.getByText('"1o" is not a number').waitFor();
  await press('Backspace', '5', 'Tab');
  await page.keyboard.type('Tidy');
  await press('Tab', '-', '4');
  await ask('review/s01', { given: [{ column: 'style', score: 2 }], seen: [] });
  await press('Enter');
  await page.getByText('style is now 2').waitFor();
  await press('Enter');
  await page.getByText('helper.py').waitFor();
  await page.getByText('1 of 2 marked').waitFor();
  expect(await page.getByText('not saved').count()).toBe(0);
  await page.getByRole('button', { name: 'Release' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Release' }).click();
  await page.getByText('Students see what you save').waitFor();

  const student = await pageOf(one, `marks/${id}`, { viewport: { width: 390, height: 800 } });
  expect(await student.page.locator('h1').textContent()).toBe('Week 1 61 / 120');
  expect(await student.page.locator('.line:has(.comment) > *').allTextContents()).toEqual([
    '4',
    'print(a + b if a < 9 else a)',
    'just <i>half!',
  ]);
  expect(await student.page.locator('.steps').allTextContents()).toEqual([
    'style 15 (Tidy)',
    '50 from the tests, changed by the teacher −4',
  ]);
  expect(await student.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await press('k');
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.keyboard.type('!');
  await press('Control+Enter');
  await page.locator('.comment p').getByText('just <i>half!!').waitFor();
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await until(async () => (await ask('review/s01')).json.works[0].files[0].comments.length === 0);
  expect([...faults, ...student.faults]).toEqual([
    'Failed to load resource: net::ERR_FAILED',
    expect.stringContaining('409'),
  ]);
});
