/** Groups for runs that are made only for their times. */
import type { PreparedCase } from '../../model/prepared.ts';
import type { Group } from '../../model/problem.ts';
import { caseKey } from '../open-problem.ts';

/** None of its cases is skipped, whatever happens on another. */
export function plainGroup(group: Group<PreparedCase>, cases: PreparedCase[]): Group<PreparedCase> {
  const { name, points, limits, sanitize } = group;
  return { name, points, scoring: 'each', needs: [], public: group.public, limits, sanitize, cases };
}

/** The same for two cases on which a solution's runs would be alike. */
export function runKey({ limits }: Group<unknown>, item: PreparedCase): string {
  return caseKey(JSON.stringify(limits), item);
}

/** Subtasks often hold each other's cases. Each is kept in the last group that has it. */
export function distinctGroups(groups: Group<PreparedCase>[]): Group<PreparedCase>[] {
  const kept = new Set(
    new Map(groups.flatMap((group) => group.cases.map((item) => [runKey(group, item), item]))).values(),
  );
  return groups
    .map((group) =>
      plainGroup(
        group,
        group.cases.filter((item) => kept.has(item)),
      ),
    )
    .filter(({ cases }) => cases.length > 0);
}
