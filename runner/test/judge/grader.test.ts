import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IdenticalCases } from '../../src/judge/identical-cases.ts';
import { folder, read, report, umpire, under, write } from '../support/umpire.ts';

const PACKAGE = {
  'problem.yaml': 'type: scoring\nvalidation: custom score\nlimits: { time_limit: 5 }',
  'data/testdata.yaml': 'range: 0 30\non_reject: continue',
  'data/secret/a/testdata.yaml': 'grading: custom\ngrader_flags: 10\nrange: 0 10',
  'data/secret/b/testdata.yaml': 'grading: custom\ngrader_flags: 20\nrange: 0 20',
  'data/secret/a/1.in': '3\n',
  'data/secret/a/1.ans': '\n',
  // Its score is the number printed, and its message tells one run from another.
  'output_validators/v.py': `import sys
cost, stamp = input().split()
open(sys.argv[3] + 'judgemessage.txt', 'w').write(stamp)
if cost == 'wrong': sys.exit(43)
if cost != 'none': open(sys.argv[3] + 'score.txt', 'w').write(cost)
sys.exit(42)`,
  'graders/g.py': `import sys
verdict, cost = input().split()
print({'13': 'WA 0', '14': 'fine'}.get(cost) or f'{verdict} {int(sys.argv[1]) // int(cost) if verdict == "AC" else 0}')`,
};

test('a package’s grader scores it, in place and imported, and one that fails leaves the mark open', async () => {
  const costs = ['3', 'wrong', '13', '14', '0', 'none'];
  const solutions = costs.map((cost, at) => [
    `submissions/s${at}/cost.py`,
    `import time\nprint('${cost}', time.time_ns())`,
  ]);
  const dir = folder({ ...under('cost', PACKAGE), ...Object.fromEntries(solutions) });
  for (const end of ['in', 'ans']) symlinkSync(`../a/1.${end}`, join(dir, `cost/data/secret/b/1.${end}`));
  const inPlace = await report(dir, ['run', 'submissions/s0/cost.py', '--problem', './cost']);
  expect(inPlace.results).toMatchObject([
    { verdict: 'AC', score: 9, maxScore: 30, groups: [{ score: 3 }, { score: 6 }] },
  ]);

  expect((await umpire(dir, ['import', 'cost'])).exitCode).toBe(0);
  const { results } = await report(dir, ['run', 'submissions']);
  expect(results).toMatchObject([
    { verdict: 'AC', score: 9 },
    { verdict: 'WA', score: 0 },
    { verdict: 'WA', score: 0, message: 'every case passed, but the grader rejected "a"' },
    { verdict: 'JE', score: null, message: expect.stringMatching(/g\.py must print .* but printed "fine"/) },
    { verdict: 'JE', score: null, message: expect.stringMatching(/g\.py failed.*ZeroDivisionError/s) },
    { verdict: 'JE', score: null, message: expect.stringContaining('score.txt must be a number, but is nothing') },
  ]);
  const [first, linked] = results[1].cases;
  expect([linked.group, linked.message]).toEqual(['b', first.message]);

  write(dir, { 'problems/cost/graders/g.py': read(dir, 'cost/graders/g.py').replace('// int', '- int') });
  expect((await report(dir, ['run', 'submissions/s0'])).results).toMatchObject([
    { score: 24, cases: [{ reused: true, rawScore: 3 }, { reused: true }] },
  ]);
});

test.each([
  [{ verdict: 'AC' }, 40, 1],
  [{ verdict: 'AC', rawScore: 5 }, 10, 1],
  [{ verdict: 'AC', rawScore: 5 }, 40, 2],
  [{ verdict: 'JE' }, 40, 2],
  [{ verdict: 'AC' }, 'unbounded', 2],
])('%j out of 10 and out of %s takes %i runs', async (outcome, fullScore, wanted) => {
  const identical = new IdenticalCases();
  let runs = 0;
  const run = async () => ++runs && outcome;
  await Promise.all([10, fullScore].map((one) => identical.outcomeOf('key', { checking: { fullScore: one } }, run)));
  expect(runs).toBe(wanted);
});
