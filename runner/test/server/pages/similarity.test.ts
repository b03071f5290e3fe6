import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, launchBrowser, newPage } from '../../support/browser.ts';
import { startCourse } from '../../support/course.ts';
import { until } from '../../support/umpire.ts';

const ASSIGNMENT = { title: 'Week 1', problems: ['sum'], opensAt: '2020-01-01T00:00:00Z', deadline: null };
const STARTER = `import sys
def read_table(stream):
    rows = [line.split() for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    for row in rows:
        while len(row) < width:
            row.append("0")
    return [[int(cell) for cell in row] for row in rows]
def show(values, separator=" "):
    try:
        sys.stdout.write(separator.join(map(str, values)) + "\\n")
    except OSError as error:
        raise SystemExit(str(error))
`;
const COPIED = `# Add the digits colum by colum, as annika does
def add(left, right):
    digits, carry = [], 0
    while left or right or carry:
        carry, digit = divmod(left % 10 + right % 10 + carry, 10)
        digits.insert(0, digit)
        left, right = left // 10, right // 10
    total = 0
    for place, digit in enumerate(reversed(digits)):
        if digit != 0 and place >= 0:
            total += digit * 10 ** place
    return total
numbers = {at: int(word) for at, word in enumerate(input().split())}
assert len(numbers) == 2, "two numbers are needed"
print(add(numbers[0], numbers[1]))
`;
const NOTES = COPIED.repeat(2);

describe('similar work on the server', () => {
  let course, id;
  const route = (end = '') => `assignments/${id}/similarity${end}`;
  const handIn = async (name, text) => {
    const files = [
      { name: 'sum.py', text },
      { name: 'notes.txt', text: name < 'c' ? '' : NOTES },
    ];
    const { json } = await course.server.submit(course.tokens[name], undefined, { language: 'python', files });
    await course.server.verdict(course.tokens[name], json.id);
  };
  const compare = async () => {
    expect((await course.as('teacher', 'POST', route())).status).toBe(202);
    await until(async () => (await course.as('teacher', 'GET', route())).json.status === 'done', 'the comparison');
    return (await course.as('teacher', 'GET', route('.json'))).json;
  };
  const pairsOf = ({ pairs }) => pairs.map(({ a, b }) => [a, b].sort().join(' '));

  beforeAll(async () => {
    course = await startCourse(['annika', 'bob', 'cyd', 'dee', 'eve'], { 'problems/sum/starter/sum.py': STARTER });
    ({ id } = (await course.as('teacher', 'POST', 'assignments', ASSIGNMENT)).json);
    await Promise.all([
      handIn('annika', COPIED),
      handIn('bob', COPIED.replaceAll('carry', 'rest')),
      handIn('cyd', `${STARTER}show([sum(read_table(sys.stdin)[0])])\n`),
      handIn('dee', `${STARTER}a, b = map(int, input().split())\nprint(a + b)\n`),
    ]);
  });
  afterAll(() => course.server.stop());

  test('a teacher gets the copied pair, and not the two who share only the starter code and a text file', async () => {
    expect((await course.as('teacher', 'GET', route())).json).toEqual({ title: 'Week 1', status: 'none' });
    expect((await course.as('teacher', 'GET', route('.json'))).text).toBe('null');
    const report = await compare();
    expect(pairsOf(report)).toEqual(['annika bob']);
    expect(report.problems).toMatchObject([{ id: 'sum', compared: 4 }]);
    expect((await course.as('teacher', 'POST', 'assignments/99/similarity')).status).toBe(404);
  });

  test.each([
    ['a stranger', 'nobody', 401],
    ['a student of the pair', 'annika', 403],
    ['another student', 'eve', 403],
  ])('%s is refused', async (_, name, status) => {
    for (const [method, path] of [
      ['POST', route()],
      ['GET', route()],
      ['GET', route('.json')],
    ])
      expect((await course.as(name, method, path)).status).toBe(status);
  });

  test.skipIf(!CHROMIUM)('the grid leads to the page, which shows the sources and can hide names', async () => {
    const browser = await launchBrowser();
    try {
      const { page, faults } = await newPage(browser, {
        extraHTTPHeaders: { authorization: `Bearer ${course.tokens.teacher}` },
      });
      await page.goto(`${course.server.url}/#grades/${id}`);
      // The first request waits until the page has said that the work is under way.
      const underWay = page.getByRole('status').getByText('You can leave this page');
      await page.route('**/similarity', (held) => underWay.waitFor().then(() => held.continue()), { times: 1 });
      await page.getByRole('link', { name: 'Find similar work' }).click();
      await page.getByRole('button', { name: /annika and bob/ }).waitFor();
      await page.getByRole('button', { name: /annika and bob/ }).click();
      expect(await page.getByRole('region', { name: 'bob' }).textContent()).toContain('digits, rest = [], 0');
      await page.getByRole('dialog').getByLabel('Hide names').check();
      await page.getByRole('region', { name: 'Student 2' }).waitFor();
      expect(await page.locator('body').innerHTML()).not.toMatch(/annika|bob|submission \d/);
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  });

  test('team mates are no pair, and their work is compared once', async () => {
    const teams = [{ name: 'Owls', members: ['annika', 'bob'] }];
    expect((await course.as('teacher', 'PUT', `assignments/${id}`, { ...ASSIGNMENT, teams })).status).toBeLessThan(300);
    const report = await compare();
    expect(report.pairs).toEqual([]);
    expect(report.problems[0].compared).toBe(3);
  });
});
