import { expect, test } from 'vitest';
import { gradesCsv } from '../../src/reporters/csv.ts';
import { gradescopeJson } from '../../src/reporters/gradescope.ts';
import { gridOf } from '../../src/reporters/grid.ts';
import { summaryMarkdown } from '../../src/reporters/markdown.ts';
import { openMarksText } from '../../src/reporters/open-marks.ts';
import { summaryLines } from '../../src/reporters/terminal/summary.ts';
import { feedbackPages } from '../../src/web/offline/feedback.tsx';
import { reportHtml } from '../../src/web/offline/report.tsx';
import { intake } from '../support/intake.ts';

const RULES = `problems: { sum: 80 }
manual: { style: 20 }
timezone: UTC
late:
  due: 2026-03-01 23:59
  perDay: 10%
  handedIn: { kim: 2026-03-03 10:00:00, red: 2026-03-01 10:00:00 }
teams: { red: [lee, park] }
overrides:
  kim: { sum: { adjust: -4, comment: no error handling }, style: { score: 15 } }
  park: { style: { score: 7, comment: <b>for park alone } }`;

const FILES = { 'kim/sum.c': '100', 'lee/sum.c': '50', 'park/sum.c': '40', 'park/plan.pdf': '', 'roe/sum.c': '100' };

async function marked(files = FILES, grading = RULES, cases = []) {
  const { report } = await intake(files, { assignment: 'hw1', grading, ids: ['sum'] });
  const results = report.results.map((result) => ({ ...result, maxScore: 100, entry: 'sum.c', cases, groups: [] }));
  return { ...report, results, sandbox: { contained: true, protections: [], missing: [] } };
}

test('a team’s open mark does not say that any work counts', async () => {
  const text = gradesCsv(
    await marked({ 'lee/sum.c': '50', 'park/sum.c': 'JE' }, 'teams: { red: [lee, park] }'),
  ).toString();
  expect(text).toContain('the mark waits for the work of park (the work of lee would get 50)');
  expect(text).not.toContain('counts');
});

test('every report shows the steps, the time, whose work counts and why a mark is open', async () => {
  const report = await marked();
  const terminal = summaryLines(report, 0).join('\n');
  const others = [summaryMarkdown(report), reportHtml(report, () => [])].map((pieces) => [...pieces].join(''));
  for (const text of [terminal, gradesCsv(report).toString(), ...others]) {
    expect(text).toContain(
      '80 from the tests, 2 days late −16, no error handling −4, style 15; handed in 2026-03-03 10',
    );
    expect(text).toContain('the work of lee counts as the team’s best (the work of park would get 32)');
    expect(text).toContain('open: it is not known when it was handed in');
  }
  for (const text of others) expect(text).not.toContain('<b>for');
  expect(terminal).toMatch(/sum \/80 +style \/20 +total \/100\nkim +AC +80 → 60 override +15 +75\n/);
  expect(openMarksText(report)).toEqual([
    '3 marks are left open.',
    expect.stringMatching(/^1 mark: .*assignments\/hw1\.yaml.*late\.handedIn/),
    expect.stringMatching(/^2 marks: .*sheet/),
  ]);
});

test('the reference has no total where a person marks part of it', async () => {
  const totalOf = async (grading) => {
    const report = await marked({ 'kim/sum.c': '100' }, grading);
    const reference = { ...report.results[0], author: null, reference: true };
    return gridOf({ ...report, results: [reference, ...report.results] })[0].total;
  };
  expect(await totalOf('problems: { sum: 80 }')).toBe(80);
  expect(await totalOf('problems: { sum: 80 }\nmanual: { style: 20 }')).toBeNull();
});

test('feedback has the team’s files, and nobody else’s marks or comments', async () => {
  const pages = Object.fromEntries(feedbackPages(await marked(), () => []));
  expect(pages['kim.html']).toMatch(/75 \/ 100.*60 \/ 80.*15 \/ 20/s);
  expect(pages['kim.html']).not.toContain('plan.pdf');
  expect(pages['lee.html']).toContain('plan.pdf');
  expect(pages['lee.html']).not.toMatch(/park alone|would get|error handling/);
  expect(pages['park.html']).toMatch(/the work of lee counts.*would get 32.*for park alone/s);
});

test('Gradescope gets no score while a time is missing, and no steps before the tests that it withholds', async () => {
  const files = { 'kim/sum.c': '100' };
  const untimed = await marked(files, 'timezone: UTC\nlate: { due: 2026-03-01, perDay: 10% }');
  expect(JSON.parse(gradescopeJson(untimed))).not.toHaveProperty('score');
  const withheld = await marked(files, 'problems: { sum: 80 }', [{ verdict: 'AC', visibility: 'after_due_date' }]);
  expect(JSON.parse(gradescopeJson(withheld))).toMatchObject({
    score: 80,
    output: '',
    tests: [{ output: '80 from the tests', visibility: 'after_due_date' }],
  });
});
