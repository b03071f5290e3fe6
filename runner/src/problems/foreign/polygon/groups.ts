/** Polygon's groups, points policies and dependencies, as Umpire's groups. */

import { groupBy } from '../../../model/lists.ts';
import { SAMPLES } from '../../../model/scoring.ts';
import { FULL_MARKS } from '../translation.ts';
import { attribute, type Descriptor, type Element, elementsAt } from './descriptor.ts';
import type { Test } from './tests.ts';

const UNGROUPED = 'tests';

export interface TestGroup {
  name: string;
  /** Polygon's name for it, which validators are told. */
  original?: string;
  tests: Test[];
  points: number;
  scoring: 'each' | 'all';
  needs: string[];
  /** Whether it only shows samples that count in other groups. */
  isCopy?: boolean;
}

export function pointsOf(tests: Test[]): number {
  return Number(tests.reduce((sum, { points = 0 }) => sum + points, 0).toPrecision(12));
}

export function isAllSamples({ tests }: TestGroup): boolean {
  return tests.every(({ isSample }) => isSample);
}

function readGroup(pack: Descriptor, element: Element | undefined, tests: Test[]): Omit<TestGroup, 'name'> {
  const policy = attribute(element, 'points-policy') ?? 'each-test';
  if (element && !['each-test', 'complete-group'].includes(policy))
    pack.refuse(element, `the points policy "${policy}"`);
  const stated = element && pack.number(element, 'points', attribute(element, 'points'));
  const isWhole = policy === 'complete-group';
  return {
    original: tests[0].group,
    tests,
    points: (isWhole ? stated || pointsOf(tests) : pointsOf(tests) || stated) ?? 0,
    scoring: isWhole ? 'all' : 'each',
    needs: elementsAt(element, 'dependencies/dependency').flatMap((one) => attribute(one, 'group') ?? []),
  };
}

/** Each group comes after those that it needs, and otherwise keeps its place. */
function inOrder(pack: Descriptor, testset: Element, groups: TestGroup[]): TestGroup[] {
  const [ordered, waiting]: TestGroup[][] = [[], [...groups]];
  while (waiting.length > 0) {
    const at = waiting.findIndex(({ needs }) => waiting.every(({ name }) => !needs.includes(name)));
    if (at < 0) {
      pack.complain(testset, `these groups depend on each other: ${waiting.map(({ name }) => name).join(', ')}`);
      return groups;
    }
    ordered.push(...waiting.splice(at, 1));
  }
  return ordered;
}

/** Umpire's `samples` is public and worth nothing, so no other group may have that name. */
function named(groups: Omit<TestGroup, 'name'>[]): TestGroup[] {
  const taken = new Set<string>();
  return groups.map((group) => {
    const areSamples = group.points === 0 && group.tests.every(({ isSample }) => isSample);
    let name = group.original?.replaceAll('/', '-') ?? (areSamples ? SAMPLES : UNGROUPED);
    while (taken.has(name) || (name === SAMPLES && !areSamples)) name = `${name}-2`;
    taken.add(name);
    return { ...group, name };
  });
}

/** `isScored` is false where no test has points: passing every test is then all that counts. */
export function makeGroups(
  pack: Descriptor,
  testset: Element,
  tests: Test[],
): { groups: TestGroup[]; isScored: boolean } {
  const declared = new Map(elementsAt(testset, 'groups/group').map((one) => [attribute(one, 'name'), one]));
  const members = groupBy<Test, string | boolean>(tests, (test) => test.group ?? (test.isSample && !test.points));
  const all = named([...members.values()].map((own) => readGroup(pack, declared.get(own[0].group ?? ''), own)));
  for (const group of all) {
    for (const name of group.needs.filter((one) => !declared.has(one) && !members.has(one)))
      pack.complain(testset, `the group "${group.original}" depends on "${name}", which does not exist`);
    const needed = all.filter((other) => other !== group && group.needs.includes(other.original ?? ''));
    group.needs = needed.map(({ name }) => name);
  }
  for (const [name, element] of declared)
    if (!members.has(name ?? '') && Number(attribute(element, 'points')) > 0)
      pack.complain(element, `the group "${name}" is worth points, but has no tests`);

  const groups = inOrder(pack, testset, all);
  const isScored = groups.some(({ points }) => points > 0);
  if (!isScored)
    for (const [at, group] of groups.entries()) {
      group.scoring = 'all';
      group.needs = at > 0 ? [groups[at - 1].name] : [];
      group.points = at === groups.length - 1 ? FULL_MARKS : 0;
      if (at > 0 && group.points > 0 && group.name === SAMPLES) group.name = 'last-samples';
    }
  const hidden = groups.filter((group) => !isAllSamples(group)).flatMap((group) => group.tests);
  const shown = hidden.filter(({ isSample }) => isSample);
  if (shown.length > 0) {
    let name = SAMPLES;
    while (groups.some((group) => group.name === name)) name = `more-${name}`;
    groups.unshift({ name, tests: shown, points: 0, scoring: 'each', needs: [], isCopy: true });
  }
  return { groups, isScored };
}
