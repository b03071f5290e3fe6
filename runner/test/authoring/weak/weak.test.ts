import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, read, report, umpire, under } from '../../support/umpire.ts';

const HEAD = `# The fee is waived from 7 items on.
samples:
  - { input: 1, output: 5 }   # one item

hidden:
  - { input: 6 }
  - { input: 8 }
  - name: any
    generate: { n: 0..12 }
    seed: 1
`;
const TAIL = '\n# More to come.\n';
const fee = (rule) => `n = int(input())\nprint(${rule})\n`;
const problem = (files = {}) =>
  under('problems/fee', {
    'cases.yaml': HEAD + TAIL,
    'generate.ts': 'export default (random, { n }) => n + "\\n";',
    'validate.ts': 'export default (read) => { read.int("n", 0, 11); read.newline(); };',
    'solutions/reference.py': fee('5 if n < 7 else n'),
    ...files,
  });
const verify = async (dir, ...flags) =>
  JSON.parse((await umpire(dir, ['verify', '--mutants', '--json', ...flags])).stdout).problems;

test('verify --mutants reports what the cases miss, and --save closes the gap', async () => {
  const dir = folder({
    ...problem(),
    'problems/typed/cases.yaml': 'samples: [{ input: 1, output: 5 }]',
    'problems/typed/solutions/reference.py': fee('5'),
  });
  const [hidden, typed] = await verify(dir, '--public-only');
  expect(hidden.mutants).toMatchObject({ tried: 7, caught: 5, missed: 2, undecided: 0 });
  expect(JSON.stringify([hidden.findings, hidden.mutants])).not.toMatch(/n <|reference\.py:|"input"/);
  expect(typed.findings.at(-1)).toMatchObject({ level: 'warning', message: 'none tried: it has no generated case' });

  const [{ mutants, findings }] = await verify(dir, 'fee', '--save');
  const shown = { source: 'reference.py', line: 2, input: '7\n', expected: '7\n', actual: '5\n' };
  expect(mutants.breaks).toMatchObject([
    { ...shown, change: '`n < 7` becomes `n <= 7`' },
    { ...shown, change: '`n < 7` becomes `n < 8`' },
  ]);
  expect(findings.at(-1)).toMatchObject({
    level: 'warning',
    message: expect.stringMatching(/^reference.py:2: .*\n7$/),
  });
  const name = mutants.breaks[0].savedAs.split('/')[1];
  expect(read(dir, 'problems/fee/cases.yaml')).toBe(`${HEAD}  - name: ${name}\n    input: |\n      7\n${TAIL}`);
  expect((await verify(dir, 'fee'))[0].mutants).toMatchObject({ caught: 7, missed: 0, breaks: [] });
});

test('grade --challenge tells only the teacher, and marks change only after --save', async () => {
  const dir = folder({
    ...problem(),
    'submissions/s1/fee.py': fee('n if n >= 7 else 5'),
    'submissions/s2/fee.py': fee('5 if n <= 7 else n'),
    'submissions/s3/fee.py': fee('5 if n <= 7 else n'),
    // It is wrong only on an input that the validator rejects.
    'submissions/s4/fee.py': fee('5 if n < 7 or n == 12 else n'),
    'submissions/s5/fee.py': fee('5'),
  });
  const pages = () => readdirSync(join(dir, 'reports/feedback')).map((name) => read(dir, 'reports/feedback', name));
  await umpire(dir, ['grade']);
  const grades = read(dir, 'reports/grades.csv');

  const { stdout, exitCode } = await umpire(dir, ['grade', '--challenge', '--save']);
  const { challenges, challengeNotes } = JSON.parse(read(dir, 'reports/report.json'));
  const shown = { problem: 'fee', verdict: 'WA', input: '7\n', expected: '7\n', actual: '5\n' };
  expect(challenges).toMatchObject([
    { author: 's2', ...shown },
    { author: 's3', ...shown },
  ]);
  expect(challengeNotes[0]).toMatch(/4 accepted solutions \(3 distinct\) tried on \d+ generated inputs; 2 failed/);
  for (const text of [stdout, read(dir, 'reports/summary.md'), read(dir, 'reports/report.html')])
    expect(text).toContain('WA on fee: s2, s3');
  expect([exitCode, read(dir, 'reports/grades.csv')]).toEqual([0, grades]);
  expect(pages().filter((page) => /challenge|generated input/i.test(page))).toEqual([]);

  const after = await report(dir, ['grade', '--challenge']);
  expect(after.changes.map(({ author }) => author)).toEqual(expect.arrayContaining(['s2', 's3']));
  expect(after.challenges).toEqual([]);
});

test('--challenge tries an interactive problem, whose fresh cases need no answer', async () => {
  const dir = folder({
    ...under('problems/fee', {
      'problem.yaml': 'interactor: { program: talk.ts }',
      'talk.ts':
        'export default ({ input, readLine, write }) => { write(input.trim()); return { ok: readLine() === input.trim() }; };',
      'cases.yaml': 'hidden: [{ generate: { n: 0..1 } }]',
      'generate.ts': 'export default (random, { n }) => n + "\\n";',
    }),
    'submissions/zero/fee.py': fee('0'),
    'submissions/one/fee.py': fee('1'),
  });
  const { results, challenges } = await report(dir, ['grade', '--challenge']);
  expect(challenges).toMatchObject([{ author: results.find(({ verdict }) => verdict === 'AC').author, verdict: 'WA' }]);
});
