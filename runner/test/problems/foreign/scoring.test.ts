import { expect, test } from 'vitest';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { Scorecard } from '../../../src/model/scorecard.ts';
import { maxScoreOf, sumScores, verdictOf } from '../../../src/model/scoring.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { folder } from '../../support/umpire.ts';

const languages = new Languages(BUILT_IN_LANGUAGES);
const load = (files) => loadProblem(folder(files), languages);
const pairs = (...paths) =>
  Object.fromEntries(paths.flatMap((path) => ['in', 'ans'].map((end) => [`data/${path}.${end}`, '1\n'])));
const outline = ({ groups }) =>
  groups.map(({ name, points, scoring, needs }) => [name, points, scoring.of ? 'steps' : scoring, ...needs].join(' '));
const sum = (scores) => scores.reduce((a, b) => a + b, 0);
const SCORING = { 'problem.yaml': 'type: scoring' };
const MODERN = { 'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring' };
const VALIDATOR = { 'output_validators/v.py': '' };

/** A grader that can reject what passed, and accept what failed. */
function oddGrader(parts) {
  const score = Math.min(50, Math.floor(Math.abs(sum(parts.map((part) => part.score))) + 0.01));
  return { verdict: score % 3 === 1 ? 'WA' : 'AC', score };
}

/** A serial judge of the legacy dialect, which works on the folders themselves. */
function plainly(node, above, isRaw) {
  const settings = { ...above, ...node.own };
  let parts = [];
  for (const item of node.items) {
    const passing = isRaw ? item.raw : settings.accept_score;
    parts.push(
      item.items
        ? plainly(item, settings, isRaw)
        : { verdict: item.verdict, score: item.verdict === 'AC' ? passing : settings.reject_score },
    );
    if (settings.on_reject === 'break' && parts.at(-1).verdict !== 'AC') break;
  }
  if (settings.grading === 'custom') return oddGrader(parts);
  const flags = settings.grader_flags.split(' ');
  if (flags.includes('ignore_sample')) parts = parts.slice(-1);
  const [scores, verdicts] = ['score', 'verdict'].map((key) => parts.map((part) => part[key]));
  const folds = { avg: sum(scores) / scores.length, min: Math.min(...scores), max: Math.max(...scores) };
  const order = flags.includes('first_error') ? verdicts : ['RE', 'TLE', 'WA'];
  const failure = order.find((verdict) => verdict !== 'AC' && verdicts.includes(verdict));
  const isForgiven =
    flags.includes('always_accept') || (flags.includes('accept_if_any_accepted') && verdicts.includes('AC'));
  return { verdict: isForgiven ? 'AC' : (failure ?? 'AC'), score: folds[flags[0]] ?? sum(scores) };
}

function randomPackage(pick) {
  const isRaw = pick([false, false, true]);
  const files = {
    'problem.yaml': `type: scoring\n${isRaw ? 'validation: custom score' : ''}`,
    ...(isRaw && VALIDATOR),
  };
  const cases = new Map();
  const make = (path, depth) => {
    const [fold, on_reject] = [pick(['sum', 'sum', 'sum', 'min', 'min', 'avg', 'max']), pick(['break', 'continue'])];
    // A plain `all` group ends at its first failure, so it has no worse one.
    const worst = fold === 'min' && on_reject === 'continue' ? [] : ['', 'worst_error', 'no_errors'];
    const flags = [fold, pick(['first_error', 'always_accept', ...worst]), pick(['', '', 'accept_if_any_accepted'])];
    if (depth === 0 && on_reject === 'continue' && pick([true, false])) flags.push('ignore_sample');
    const own = { grader_flags: flags.join(' '), on_reject, grading: pick([...Array(9).fill('default'), 'custom']) };
    if (pick([true, false])) own.accept_score = pick([0, 2, 5, 7.5]);
    if (pick([true, false, false])) own.reject_score = pick([0, 0, 0, -1, 1]);
    if (depth === 0) own.range = '-1000 1000';
    const kinds = depth === 3 ? [false] : pick([[false], [true], [true], [true, false]]);
    const names = depth === 0 ? ['sample', 'secret'] : ['a', 'b', 'c'].slice(pick([0, 0, 1, 2]));
    const items = names.map((name) => {
      if (depth === 0 || (path !== 'data/sample' && pick(kinds))) return make(`${path}/${name}`, depth + 1);
      Object.assign(files, pairs(`${path.slice(5)}/${name}`));
      return cases.set(`${path}/${name}.in`, {}).get(`${path}/${name}.in`);
    });
    files[`${path}/testdata.yaml`] = JSON.stringify(own);
    return { own, items };
  };
  return { root: make('data', 0), cases, isRaw, files: { ...files, 'graders/odd.py': '' } };
}

/** Records the cases in this order, as a judging does. */
async function judged(problem, outcomeOf, shuffle = (places) => places) {
  const card = new Scorecard(problem.groups, false);
  const places = problem.groups.flatMap(({ cases }, group) => cases.map((item, index) => ({ item, group, index })));
  for (const { item, group, index } of shuffle(places)) {
    const { verdict, raw } = outcomeOf(item.input.file);
    const outcome = { verdict, score: verdict === 'JE' ? null : Number(verdict === 'AC'), rawScore: raw };
    if (!card.skips(group, index)) card.record(group, index, outcome, false);
  }
  const { cases, groupScores, ruled, rejected } = await card.graded(
    async (_, parts) => oddGrader(parts),
    problem.verdict,
  );
  const verdicts = cases.map(({ verdict }) => verdict).join(' ');
  return { verdict: ruled ?? rejected?.verdict ?? verdictOf(cases), score: sumScores(groupScores), verdicts };
}

test('random packages score as a serial judge of their folders does, in whatever order the cases end', async () => {
  let state = 22;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const shuffle = (places) =>
    places
      .map((place) => [random(), place])
      .sort(([a], [b]) => a - b)
      .map(([, place]) => place);
  for (let round = 0; round < 60; round++) {
    const { root, cases, isRaw, files } = randomPackage(pick);
    const problem = load(files);
    for (const luck of [0, 0.1, 0.1, 0.2, 0.3, 0.5, 0.7, 1]) {
      for (const item of cases.values()) {
        item.verdict = random() < luck ? pick(['WA', 'TLE', 'RE']) : 'AC';
        item.raw = isRaw && item.verdict === 'AC' ? pick([0, 1, 2.5, 9]) : undefined;
      }
      const wanted = plainly(root, { accept_score: 1, reject_score: 0 }, isRaw);
      const serial = await judged(problem, (file) => cases.get(file));
      const where = JSON.stringify(root);
      expect(serial, where).toMatchObject({ verdict: wanted.verdict, score: expect.closeTo(wanted.score, 6) });
      expect(serial.score, where).toBeLessThanOrEqual(maxScoreOf(problem.groups) + 0.01);
      expect(await judged(problem, (file) => cases.get(file), shuffle), where).toEqual(serial);
    }
  }
});

const OLYMPIAD = {
  ...SCORING,
  ...pairs('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'),
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
  'data/sample/testdata.yaml': 'accept_score: 0\ngrader_flags: no_errors',
  'data/secret/testdata.yaml': 'grader_flags: first_error accept_if_any_accepted',
  'data/secret/a/testdata.yaml': 'on_reject: break\naccept_score: 40\ngrader_flags: min',
  'data/secret/b/testdata.yaml': 'on_reject: break\naccept_score: 60\ngrader_flags: min',
};

test.each([
  [{}, ['samples 0 each', 'a 40 all', 'b 60 all']],
  [{ 'data/secret/testdata.yaml': 'on_reject: break' }, ['samples 0 each', 'a 40 all', 'b 60 all a']],
  [{ 'data/secret/testdata.yaml': 'grader_flags: avg' }, ['samples 0 each', 'a 0 each', 'b 50 steps']],
  [
    { 'data/secret/b/testdata.yaml': 'on_reject: break\ngrader_flags: sum' },
    ['samples 0 each', 'a 40 all', 'b 2 steps'],
  ],
  [
    { 'data/testdata.yaml': 'on_reject: continue', 'data/sample/testdata.yaml': '' },
    ['sample 1 all', 'a 40 all', 'b 60 all'],
  ],
  [{ 'problem.yaml': 'type: scoring\ngrading: { accept_score: 3 }' }, ['samples 0 each', 'a 3 all', 'b 3 all']],
])('package %# has plain groups wherever they can say it', (changes, groups) => {
  expect(outline(load({ ...OLYMPIAD, ...changes }))).toEqual(groups);
});

test('a judge error leaves the score open, though every failure is accepted', async () => {
  const problem = load({ ...OLYMPIAD, 'data/secret/testdata.yaml': 'grader_flags: max always_accept' });
  const got = await judged(problem, (file) => ({ verdict: file.endsWith('a/2.in') ? 'JE' : 'AC' }));
  expect(got).toMatchObject({ verdict: 'JE', score: null });
});

test('where lower is better, the mark is what is left of the range, and a failure earns nothing', async () => {
  const files = {
    'problem.yaml': 'type: scoring\nvalidation: custom score\ngrading: { objective: min }',
    'data/testdata.yaml': 'range: 10 50',
    ...VALIDATOR,
    ...pairs('secret/1', 'secret/2'),
  };
  const problem = load(files);
  const scoreOf = async (verdict, raw) => (await judged(problem, () => ({ verdict, raw }))).score;
  expect([maxScoreOf(problem.groups), await scoreOf('AC', 5), await scoreOf('AC', 20), await scoreOf('WA')]).toEqual([
    40, 40, 10, 0,
  ]);
  await expect(scoreOf('AC', 4)).rejects.toThrow('scored 42, but has only 40 points');
  expect(() => load({ ...files, 'data/testdata.yaml': '' })).toThrow('objective: min without a finite range');
  expect(() => load({ ...files, 'data/secret/testdata.yaml': 'grader_flags: always_accept' })).toThrow(
    'could raise the mark',
  );
});

test('the drafts’ scoring key is read', () => {
  const problem = load({
    ...MODERN,
    ...pairs('secret/a/1', 'secret/b/1'),
    'data/secret/a/testdata.yaml': 'scoring: { score: 30, aggregation: min }',
    'data/secret/b/testdata.yaml': 'scoring: { score: 70, require_pass: secret/a }',
  });
  expect(outline(problem)).toEqual(['a 30 all', 'b 70 all a']);
});

test('the 2025-09 dialect has the lowest of groups, and unbounded scores', async () => {
  const files = {
    ...MODERN,
    ...pairs('secret/a/1', 'secret/b/1', 'secret/b/2'),
    'output_validator/v.py': '',
    'data/secret/test_group.yaml': 'score_aggregation: min',
    'data/secret/a/test_group.yaml': 'max_score: 100',
    'data/secret/b/test_group.yaml': 'max_score: 100\nscore_aggregation: sum\nrequire_pass: secret/a',
  };
  const scoreOf = async (problem, failing) =>
    (await judged(problem, (file) => (file.endsWith(failing) ? { verdict: 'WA' } : { verdict: 'AC', raw: 700 }))).score;
  const lowest = load(files);
  expect([await scoreOf(lowest, 'none'), await scoreOf(lowest, 'b/2.in'), await scoreOf(lowest, 'a/1.in')]).toEqual([
    100, 50, 0,
  ]);
  const open = { ...files, 'data/secret/b/test_group.yaml': 'score_aggregation: sum' };
  expect(() => load(open)).toThrow('this group needs a max_score');
  const unbounded = load({ ...open, 'data/secret/test_group.yaml': 'max_score: unbounded' });
  expect([await scoreOf(unbounded, 'none'), await scoreOf(unbounded, 'b/1.in')]).toEqual([1500, 800]);
  expect(unbounded.notes).toContainEqual(expect.stringContaining('nothing bounds the score of "b"'));
  const imported = {
    'problem.yaml': 'groups: { b: { points: 1000000000 } }',
    'cases.yaml': 'b: [{ input: 1, output: 1 }]',
  };
  expect(load(imported).notes).toEqual([expect.stringContaining('nothing bounds the score of "b"')]);
});

test.each([
  ['b: { points: 1, scoring: { of: [c] } }', 'no group "c"'],
  ['b: { points: 1, scoring: { of: [b, a] } }', 'must name this group last'],
  ['b: { points: 1, scoring: { of: [a, b] } }', '"a" is scored here'],
  ['b: { points: 1, scoring: { of: [{ grader: [], of: [b] }] } }', 'has no "grader"'],
  ['b: { points: 1, scoring: { of: [{ score: most, of: [b] }] } }', 'one of sum, avg, min, max'],
  ['b: { points: 1, scoring: { of: [] } }', 'one or more'],
])('%s is refused', (group, message) => {
  const files = {
    'problem.yaml': `groups:\n  a: { points: 1 }\n  ${group}`,
    'cases.yaml': 'a: [{ input: 1, output: 1 }]\nb: [{ input: 2, output: 2 }]',
  };
  expect(() => load(files)).toThrow(message);
});
