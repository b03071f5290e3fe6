import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/marks/clock.ts';
import { marksOf } from '../../src/marks/marks.ts';

const AUTHORS = ['a', 'b', 'c', 'd'];
/** Two days before New York's clocks go back. */
const DUE = Date.parse('2026-10-30T05:30:00Z');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const author = fc.constantFrom(...AUTHORS);
const time = fc.integer({ min: -100, max: 600 }).map((count) => DUE + count * 10 * MINUTE);
const points = (min, max) => fc.integer({ min: min * 3, max: max * 3 }).map((thirds) => thirds / 3);
const byAuthor = (value) => fc.array(fc.tuple(author, value), { maxLength: 2 }).map((pairs) => new Map(pairs));

const works = fc
  .array(
    fc.record({
      author: fc.constantFrom(...AUTHORS, 'red'),
      problem: fc.constantFrom('sum', 'max'),
      score: fc.oneof({ weight: 8, arbitrary: points(0, 10) }, fc.constantFrom(10, 'fault', 'unmatched', 'waiting')),
      time: fc.option(time, { nil: undefined, freq: 8 }),
      late: maybe(fc.boolean()),
    }),
    { maxLength: 14, size: 'max' },
  )
  .map((all) => all.map((work, at) => ({ ...work, path: `work ${at}` })));
const rules = fc.record({
  problems: maybe(points(0, 70)).map((worth) => [
    { id: 'sum', title: 'sum', maxScore: 10, worth },
    { id: 'max', title: 'max', maxScore: 10 },
  ]),
  manual: maybe(fc.constant([{ id: 'style', worth: 20 }])),
  late: fc.record({
    due: fc.constant(DUE),
    zone: fc.constantFrom('America/New_York', '+09:00'),
    grace: maybe(fc.constant(30 * MINUTE)),
    penalty: maybe(points(0, 100)),
    perDay: maybe(points(0, 60)),
    until: maybe(fc.constantFrom({ after: 0 }, { after: 2 * DAY }, { after: DAY / 2 }, { at: DUE + DAY })),
  }),
  penalties: byAuthor(points(0, 100)),
  extensions: byAuthor(time),
  teams: maybe(fc.constant(new Map([['red', ['a', 'b']]]))),
  overrides: fc.array(
    fc.record({
      author,
      column: fc.constantFrom('sum', 'max', 'style'),
      score: fc.oneof(fc.constant(), maybe(points(0, 10))),
      adjust: maybe(points(-20, 5)),
      comment: maybe(fc.constant('why')),
    }),
    { maxLength: 4 },
  ),
});
const manual = fc.uniqueArray(fc.record({ author, column: fc.constant('style'), score: maybe(points(0, 20)) }), {
  selector: (mark) => mark.author,
});

function holds(check, extra = fc.constant()) {
  fc.assert(
    fc.property(works, rules, manual, extra, (...[some, rule, byHand, more]) => {
      check(marksOf(AUTHORS, some, rule, byHand).authors, { works: some, rules: rule, manual: byHand }, more);
    }),
    { seed: 18, numRuns: 500 },
  );
}

test('the order of the input does not matter', () => {
  holds(
    (marks, given, keys) => {
      const shuffled = (items) => [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((at) => items[at]);
      const again = marksOf(AUTHORS.toReversed(), shuffled(given.works), given.rules, shuffled(given.manual));
      expect(again.authors.toReversed()).toEqual(marks);
    },
    fc.array(fc.nat(), { minLength: 14, maxLength: 14 }),
  );
});

test('an extension never lowers a mark, and changes nobody else’s', () => {
  holds((marks, given, later) => {
    const extensions = new Map([...given.rules.extensions, ['a', later]]);
    const without = new Map([...extensions].filter(([id]) => id !== 'a'));
    const [before, after] = [without, extensions].map(
      (some) => marksOf(AUTHORS, given.works, { ...given.rules, extensions: some }, given.manual).authors,
    );
    for (const [at, { mark }] of after[0].marks.entries())
      if (mark !== null) expect(mark).toBeGreaterThanOrEqual(before[0].marks[at].mark ?? 0);
    expect(after.slice(1)).toEqual(marks.slice(1));
  }, time);
});

test('no mark is below 0, and the steps add up to the mark', () => {
  holds((authors) => {
    for (const { marks, total } of authors) {
      for (const { mark, steps } of marks) {
        expect(mark ?? 0).toBeGreaterThanOrEqual(0);
        expect(steps.reduce((sum, step) => sum + step.points, 0)).toBeCloseTo(mark ?? 0, 9);
      }
      const sum = marks.reduce((all, { mark }) => all + mark, 0);
      if (total !== null) expect(Math.abs(sum - total)).toBeLessThan(0.02);
    }
  });
});

test('an open mark has no number and keeps its total open, whatever is added to it or taken off', () => {
  holds((authors, given) => {
    const scoresOnly = given.rules.overrides.filter(({ score }) => score !== undefined);
    const plain = marksOf(AUTHORS, given.works, { ...given.rules, overrides: scoresOnly }, given.manual).authors;
    for (const [row, { marks, total }] of authors.entries())
      for (const [at, { open, mark }] of marks.entries()) {
        if (plain[row].marks[at].open) expect(open).toBe(plain[row].marks[at].open);
        if (open) expect([mark, total]).toEqual([null, null]);
      }
  });
});

test('a mark that is given would be the same, whatever the work that is not yet known turns out to be', () => {
  holds(
    (authors, given, [score, when]) => {
      const known = given.works.map((work) => ({
        ...work,
        score: typeof work.score === 'string' ? score : work.score,
        time: work.late === undefined ? (work.time ?? when) : work.time,
      }));
      const later = marksOf(AUTHORS, known, given.rules, given.manual).authors;
      for (const [row, { marks }] of authors.entries())
        for (const [at, { mark }] of marks.entries())
          if (mark !== null) expect(later[row].marks[at].mark).toBeCloseTo(mark, 1);
    },
    fc.tuple(points(0, 10), time),
  );
});
