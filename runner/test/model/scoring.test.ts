import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scorecard } from '../../src/model/scorecard.ts';
import { roundScore, verdictOf } from '../../src/model/scoring.ts';

const outcome = (verdict, score = verdict === 'JE' ? null : Number(verdict === 'AC')) => ({
  verdict,
  score,
  cpuMs: 0,
  wallMs: 0,
  memoryKb: 0,
});
const group = (name, outcomes, settings = {}) => ({
  name,
  points: 10,
  scoring: 'each',
  needs: [],
  outcomes,
  cases: outcomes.map((_, at) => ({ name: `${at}` })),
  ...settings,
});

function tally(
  groups,
  failFast = false,
  order = groups.flatMap(({ cases }, at) => cases.map((_, index) => [at, index])),
) {
  const card = new Scorecard(groups, failFast);
  for (const [at, index] of order) card.record(at, index, groups[at].outcomes[index], false);
  return card.tally();
}

const [AC, WA, JE] = ['AC', 'WA', 'JE'].map((verdict) => outcome(verdict));

test('each shares the points, all takes the lowest score and skips after a failure', () => {
  const { cases, groupScores } = tally([
    group('a', [AC, WA, AC, AC]),
    group('b', [AC, outcome('AC', 0.5)], { scoring: 'all' }),
    group('c', [WA, AC], { scoring: 'all' }),
  ]);
  expect(groupScores).toEqual([7.5, 5, 0]);
  expect(cases.at(-1).verdict).toBe('SKIP');
});

test('a group whose need failed is skipped, and so is one that needs it', () => {
  expect(
    tally([group('a', [WA]), group('b', [AC], { needs: ['a'] }), group('c', [AC], { needs: ['b'] }), group('d', [AC])])
      .groupScores,
  ).toEqual([0, 0, 0, 10]);
});

test('a judge error outranks an earlier failure, and leaves the score open', () => {
  const { cases, groupScores } = tally([group('a', [WA, JE])]);
  expect([verdictOf(cases), groupScores]).toEqual(['JE', [null]]);
});

test('halves round up', () => {
  expect([1.005, 2.675, 100 / 3].map(roundScore)).toEqual([1.01, 2.68, 33.33]);
});

test('in whatever order cases end, the verdicts are those of a serial run', () => {
  const groups = fc
    .array(
      fc.record({
        outcomes: fc.array(fc.constantFrom(AC, AC, AC, WA, JE), { minLength: 1, maxLength: 4 }),
        scoring: fc.constantFrom('each', 'all'),
        needed: fc.nat(4),
      }),
      { minLength: 1, maxLength: 4 },
    )
    .map((list) =>
      list.map(({ outcomes, scoring, needed }, at) =>
        group(`g${at}`, outcomes, { scoring, needs: needed < at ? [`g${needed}`] : [] }),
      ),
    );
  const property = fc.property(groups, fc.boolean(), fc.infiniteStream(fc.nat()), (list, failFast, ranks) => {
    const seen = {};
    let failed = false;
    for (const { name, outcomes, scoring, needs } of list) {
      seen[name] = [];
      for (const { verdict } of outcomes) {
        const blocked = [...needs, ...(scoring === 'all' ? [name] : [])].some((other) =>
          seen[other].some((earlier) => earlier !== 'AC'),
        );
        seen[name].push(blocked || (failFast && failed) ? 'SKIP' : verdict);
        failed ||= !['AC', 'SKIP'].includes(seen[name].at(-1));
      }
    }
    const order = list
      .flatMap(({ cases }, at) => cases.map((_, index) => [at, index, ranks.next().value]))
      .sort((a, b) => a[2] - b[2]);
    expect(tally(list, failFast, order).cases.map(({ verdict }) => verdict)).toEqual(Object.values(seen).flat());
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
