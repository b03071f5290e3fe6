import { InputError } from './errors.ts';
import type { Group } from './problem.ts';
import { totalWeight } from './scoring.ts';
import { didYouMean } from './suggest.ts';

/** The problem with only the case of this name or id. */
export function withOnlyCase<Problem extends { id: string; groups: Group<{ name: string; weight?: number }>[] }>(
  problem: Problem,
  wanted: string,
): Problem {
  const all = problem.groups.flatMap((group) =>
    group.cases.map((spec) => ({ group, spec, id: `${group.name}/${spec.name}` })),
  );
  const [found, ...others] = all.filter(({ id, spec }) => [id, spec.name].includes(wanted.normalize()));
  if (!found)
    throw new InputError(
      `${problem.id} has no case "${wanted}"${didYouMean(
        wanted,
        all.map(({ id }) => id),
      )}`,
    );
  if (others.length > 0)
    throw new InputError(`--case ${wanted} could be ${[found, ...others].map(({ id }) => id).join(' or ')}`);
  return {
    ...problem,
    groups: [
      {
        ...found.group,
        needs: [],
        scoring: found.group.scoring === 'all' ? 'all' : 'each',
        points: (found.group.points * totalWeight([found.spec])) / (totalWeight(found.group.cases) || 1),
        cases: [found.spec],
      },
    ],
  };
}
