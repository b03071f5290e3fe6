/** Puts the cases that suites stand for in the place of their entries. */
import type { Expansion } from '../kinds/kind.ts';
import { JudgeError } from '../model/errors.ts';
import { withOnlyCase } from '../model/only-case.ts';
import type { PreparedCase, PreparedProblem } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import { defaultPoints, totalWeight } from '../model/scoring.ts';

/** Where a test's parameters start, in its name. */
const PARAMETERS = /[[(](?!\)).*/;

function named(cases: (PreparedCase & { fullName?: string })[]): PreparedCase[] {
  const counts = new Map<string, number>();
  const count = (key: string): number => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number;
  for (const { name } of cases) count(`short ${name}`);
  return cases.map(({ fullName, ...item }) => {
    if (fullName === undefined) return item;
    const plain = counts.get(`short ${item.name}`) === 1 ? item.name : fullName;
    const copy = count(`full ${plain}`);
    const name = copy === 1 ? plain : `${plain} #${copy}`;
    const stem = name.replace(PARAMETERS, '');
    return stem === name ? { ...item, name } : { ...item, name, hiddenName: `${stem}[${count(`stem ${stem}`)}]` };
  });
}

export function withExpansions(
  { sharesPoints, onlyCase }: Problem,
  prepared: PreparedProblem,
  expansions: Map<PreparedCase, Expansion>,
): PreparedProblem {
  const expanded = prepared.groups.map((group) => ({
    ...group,
    cases: named(group.cases.flatMap((entry) => expansions.get(entry)?.cases ?? entry)),
  }));
  const shares = defaultPoints(expanded);
  const groups =
    sharesPoints && shares.some(Boolean) ? expanded.map((group, at) => ({ ...group, points: shares[at] })) : expanded;
  for (const { name, points, scoring, cases } of groups)
    if (points > 0 && scoring === 'each' && totalWeight(cases) === 0)
      throw new JudgeError(`"${name}" is worth points, so one of its tests needs a weight above 0`);

  const all = prepared.groups.flatMap(({ cases }) => cases.flatMap((entry) => expansions.get(entry) ?? []));
  const used = new Set(all.flatMap(({ cases }) => cases.map(({ given }) => given.test)));
  const listed = all.flatMap((expansion) => Object.entries(expansion.listed));
  const whole = {
    ...prepared,
    groups,
    suites: prepared.suites && {
      ...prepared.suites,
      sizes: Object.fromEntries(listed.map(([suite, ids]) => [suite, new Set(ids).size])),
      listed: Object.fromEntries(listed.map(([suite, ids]) => [suite, ids.filter((id) => used.has(id))])),
    },
    notes: [...new Set([...prepared.notes, ...all.flatMap(({ notes }) => notes)])],
  };
  return onlyCase === undefined ? whole : withOnlyCase(whole, onlyCase);
}
