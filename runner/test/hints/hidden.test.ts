import { join } from 'node:path';
import { expect, test } from 'vitest';
import { revealWarnings } from '../../src/cli/reveal.ts';
import { RUN_RULES } from '../../src/hints/rules.ts';
import { DAY } from '../../src/marks/clock.ts';
import { courseWithUsers, startServer } from '../support/server.ts';
import { folder, read, report, umpire, until, write } from '../support/umpire.ts';

const SECRET = 'quokka';
const CASES = `hidden:\n  - { input: ${SECRET}, output: 7, hint: Think of long words }\n`;
const HINTS = 'feedback: { hints: true }';
const THREAD = 'import threading\ndef run(): raise ValueError(input())\nthreading.Thread(target=run).start()';
const BOTH = `${RUN_RULES['dead-thread'].fixed}. Also: Think of long words`;

test('a hidden case’s hint holds nothing that a program or a checker said', async () => {
  const dir = folder({
    'problems/word/cases.yaml': CASES,
    'problems/word/problem.yaml': `${HINTS}\nchecker: contains`,
    'problems/own/cases.yaml': CASES,
    'problems/own/problem.yaml': `${HINTS}\nchecker: { program: check.ts }`,
    'problems/own/check.ts': 'export default ({ input }) => ({ ok: false, message: input });',
    'submissions/thread/word.py': THREAD,
    'submissions/token/word.py': 'print(input() + "7")',
    'submissions/file/word.py': 'name = input()\nif name: open(name)\nopen("input.txt")',
    'submissions/checked/own.py': 'print(input())',
  });
  const whole = await report(dir, ['run', 'submissions']);
  const hints = ({ results }) => Object.fromEntries(results.map(({ author, cases }) => [author, cases[0].hint]));
  expect(hints(whole)).toMatchObject({
    thread: expect.stringContaining(SECRET),
    token: expect.stringContaining(SECRET),
  });
  const shown = await report(dir, ['run', 'submissions', '--public-only']);
  expect(JSON.stringify(shown)).not.toContain(SECRET);
  expect(hints(shown)).toEqual({
    thread: BOTH,
    token: `${RUN_RULES['inside-word'].fixed}. Also: Think of long words`,
    file: `${RUN_RULES['local-file'].fixed}. Also: Think of long words`,
    checked: 'Think of long words',
  });
});

test('feedback has hints only with the setting, and hidden cases only with --reveal', async () => {
  const dir = folder({
    'problems/word/cases.yaml': CASES,
    'submissions/ada/word.py': THREAD,
    'grading.yaml': 'late: { due: 2999-01-01 12:00 }',
  });
  const grade = async (...flags) => {
    const { stderr } = await umpire(dir, ['grade', '--gradescope', 'results.json', ...flags]);
    const texts = [read(dir, 'reports/feedback/ada.html'), read(dir, 'results.json')];
    const having = (text) => texts.filter((one) => one.includes(text)).length;
    return [having(SECRET), having('Think of long words'), having(BOTH), /deadline, 2999.*not passed/.test(stderr)];
  };
  expect(await grade('--reveal')).toEqual([2, 2, 0, true]);
  expect(await grade()).toEqual([0, 0, 0, false]);
  write(dir, { 'problems/word/problem.yaml': HINTS });
  expect(await grade()).toEqual([0, 2, 2, false]);
  expect(JSON.parse(read(dir, 'reports/report.json')).results[0].cases[0].reused).toBe(true);
  expect((await umpire(dir, ['grade', '--reveal', '--public-only'])).stderr).toMatch(/--reveal.*--public-only/);
});

test('the server follows the setting for a submission that was judged before it', async () => {
  const { dir, one } = await courseWithUsers({ 'problems/word/cases.yaml': CASES });
  const server = await startServer(dir, ['--data', join(dir, 'umpire-data')]);
  try {
    const { id } = (await server.submit(one.token, THREAD, { problem: 'word', language: 'python' })).json;
    expect(JSON.stringify(await server.verdict(one.token, id))).not.toMatch(/thread|long words/);
    write(dir, { 'problems/word/problem.yaml': HINTS });
    const shown = await until(async () => {
      const result = await server.verdict(one.token, id);
      return result.cases[0].hint && result;
    });
    expect(shown.cases[0].hint).toBe(BOTH);
    expect(JSON.stringify(shown)).not.toContain(SECRET);
  } finally {
    await server.stop();
  }
});

test.each([
  [{}, -1, [/the deadline, 1970-01-01T00:00:00\+00:00, has not/, /Kim Lee \(kim\) has an extension until 1970-01-06/]],
  [{ penalty: 10 }, 1, [/kim\) has an extension/]],
  [{ penalty: 10 }, 6, []],
  [{ until: { after: 2 * DAY } }, 1, [/late period after the deadline/, /kim\) has an extension/]],
  [{ until: { after: 2 * DAY } }, 6, [/late period of Kim Lee/]],
  [{ until: { after: 2 * DAY } }, 8, []],
  [{ perDay: 25 }, 7, [/late period of Kim Lee/]],
  [{ perDay: 25 }, 9, []],
])('--reveal under %j on day %d names who may still hand in', (late, day, warnings) => {
  const rules = { problems: [], late: { due: 0, zone: 'UTC', ...late }, extensions: new Map([['kim', 5 * DAY]]) };
  expect(revealWarnings(rules, [{ id: 'kim', name: 'Kim Lee' }], day * DAY)).toEqual(
    warnings.map((pattern) => expect.stringMatching(pattern)),
  );
});
