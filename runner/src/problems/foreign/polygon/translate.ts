/** Polygon packages: standard, and full for Linux or Windows. */
import type { Languages } from '../../../languages/languages.ts';
import { MB } from '../../../model/limits.ts';
import type { InputValidator } from '../../../model/problem.ts';
import type { Translation } from '../translation.ts';
import { attribute, Descriptor, type Element, textAt } from './descriptor.ts';
import { findGraders } from './graders.ts';
import { isAllSamples, makeGroups, pointsOf, type TestGroup } from './groups.ts';
import { findChecker, findInteractor, findValidators } from './programs.ts';
import { findSolutions } from './solutions.ts';
import { findTestset, noteOnMade, readTests } from './tests.ts';

/** How a testlib program gives points: by quitp, by _points, or in another language by the line that those print. */
const GIVES_POINTS = /\b(quitp|_points)\b|["']points /;

function titleOf(pack: Descriptor): string | undefined {
  const names = pack.all('names/name');
  return attribute(names.find((name) => attribute(name, 'language') === 'english') ?? names[0], 'value');
}

export function polygonTitle(dir: string): string | undefined {
  return titleOf(new Descriptor(dir));
}

function limitsOf(pack: Descriptor, testset: Element): Record<string, string> {
  const [time, memory] = ['time-limit', 'memory-limit'].map((name) =>
    pack.number(testset, name, textAt(testset, name)),
  );
  if (!time) pack.complain(testset, 'this testset has no time-limit');
  if (!memory) pack.notes.push('problem.xml gives no memory limit, so it is 256 MB');
  return { time: `${time}ms`, memory: `${memory ? memory / MB : 256}MB`, tools: '60s' };
}

function streamsOf(pack: Descriptor, isInteractive: boolean): Record<string, string | undefined> {
  const [judging] = pack.all('judging');
  const fileFor = (name: string): string | undefined =>
    attribute(judging, name)?.replace(/^(std(in|out)|standard (in|out)put)$/, '') || undefined;
  const files = { inputFile: fileFor('input-file'), outputFile: fileFor('output-file') };
  if (isInteractive && (files.inputFile || files.outputFile))
    pack.refuse(judging, 'an interactive problem with an input-file or an output-file');
  return files;
}

/** Judged as a plain problem, each of these would give wrong verdicts or scores. */
function refuseFeatures(pack: Descriptor): void {
  const [judging] = pack.all('judging');
  const runCount = attribute(judging, 'run-count');
  if (Number(runCount) > 1) pack.refuse(judging, 'running a solution several times on each test (run-count)');
  // Packages that are older than run-count say it with a tag.
  const tag = pack.all('tags/tag').find((one) => attribute(one, 'value') === 'run-twice');
  if (tag && !runCount) pack.refuse(tag, 'running a solution twice on each test (the tag run-twice)');
  for (const role of ['scorer', 'arbiter', 'strategy'])
    for (const element of pack.all(`assets/${role}`)) pack.refuse(element, `a package’s own ${role}`);
}

function validatorsOf(programs: string[], testset: Element, group: TestGroup): InputValidator[] | undefined {
  if (programs.length === 0) return undefined;
  const words = [
    '--testset',
    attribute(testset, 'name') ?? 'tests',
    ...(group.original ? ['--group', group.original] : []),
  ];
  return group.isCopy ? [] : programs.map((program) => ({ program, protocol: 'testlib', arguments: words }));
}

/**
 * What a checker's score is out of: the test's points, or 100 for a percentage. On a test that is worth nothing a checker
 * may still give points, so there it is the most that any test is worth.
 */
function fullScores(pack: Descriptor, groups: TestGroup[]): (group: TestGroup, points?: number) => number {
  const isPercentage = attribute(pack.all('judging')[0], 'treat-points-from-checker-as-percent') === 'true';
  const worth = ({ scoring, points, tests }: TestGroup, own = 0): number =>
    scoring === 'all' ? points : pointsOf(tests) > 0 ? own : points / tests.length;
  const highest = groups
    .flatMap((group) => group.tests.map(({ points }) => worth(group, points)))
    .reduce((a, b) => Math.max(a, b));
  return (group, points) => (isPercentage ? 100 : worth(group, points) || highest);
}

export function translatePolygon(dir: string, languages: Languages): Translation {
  const pack = new Descriptor(dir);
  const testset = findTestset(pack) as Element;
  pack.throwMistakes();
  refuseFeatures(pack);
  const interactor = findInteractor(pack, languages);
  const isInteractive = pack.all('assets/interactor').length > 0;
  const { tool, comparison } = findChecker(pack, languages, isInteractive);
  const [limits, streams] = [limitsOf(pack, testset), streamsOf(pack, isInteractive)];
  const validators = findValidators(pack, languages);
  const graders = findGraders(pack);
  const tests = readTests(pack, testset, languages, !isInteractive || tool !== undefined);
  pack.throwMistakes();
  const { groups, isScored } = makeGroups(pack, testset, tests);
  const solutions = findSolutions(pack, languages, groups, graders.languages);
  noteOnMade(pack, tests, solutions.reference !== undefined);
  pack.throwMistakes();

  const sources = [tool, interactor].map((one) => (one ? pack.source(one.program) : '')).join('\n');
  const givesPoints = GIVES_POINTS.test(sources);
  if (/\b_pc *\(/.test(sources))
    pack.notes.push('judges differ on what _pc(n) earns, and here it is n percent of the test’s points');
  if (givesPoints && !isScored)
    pack.notes.push('the checker gives points, but no test is worth any, so they are taken to be out of 1');
  if (givesPoints && isScored)
    pack.leaveOut(
      'Polygon does not say what a checker’s points earn under complete-group, so the lowest counts, as a share of the whole group, in',
      groups
        .filter(({ scoring, points, tests: own }) => scoring === 'all' && points > 0 && own.length > 1)
        .map(({ name }) => name),
    );
  const isStandard = attribute(pack.all('assets/checker')[0], 'name')?.startsWith('std::');
  const fullScore = isScored && (interactor || (tool && !isStandard)) ? fullScores(pack, groups) : undefined;
  const isWeighted = ({ scoring, points, tests: own }: TestGroup): boolean =>
    scoring === 'each' && points > 0 && own.some((test) => (test.points ?? 0) !== (own[0].points ?? 0));
  const settingsOf = (group: TestGroup): Record<string, unknown> => ({
    points: group.points,
    scoring: group.scoring,
    needs: group.needs.length > 0 ? group.needs : undefined,
    public: isAllSamples(group) || undefined,
    // The input is the interactor's, and would mislead on the problem's page.
    sample: isInteractive && isAllSamples(group) ? false : undefined,
    fullScore: isWeighted(group) ? undefined : fullScore?.(group, group.tests[0].points),
    validators: validatorsOf(validators, testset, group),
  });
  const casesOf = (group: TestGroup): object[] =>
    group.tests.map(({ entry, points = 0 }) => ({
      ...entry,
      ...(isWeighted(group) && { weight: points, fullScore: fullScore?.(group, points) }),
    }));
  return {
    problem: {
      title: titleOf(pack),
      limits,
      ...streams,
      interactor,
      checker: tool ?? comparison,
      ...graders,
      groups: new Map(groups.map((group) => [group.name, settingsOf(group)])),
      ...solutions,
    },
    cases: new Map(groups.map((group) => [group.name, casesOf(group)])),
    notes: pack.notes,
  };
}
