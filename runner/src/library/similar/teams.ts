/** Who worked together, and so is no pair. */

import { groupBy } from '../../model/lists.ts';
import type { Author } from '../../model/report.ts';
import type { GradingFile } from '../../submissions/grading-file.ts';
import { type OpenClass, peopleIn } from '../../submissions/open-class.ts';
import type { Solution } from './solutions.ts';

/** Older Moodles give each member a copy of their group's work, in a folder named `<group>-<member>`. */
function groupsInNames({ roster, listing, place }: OpenClass): [string, string[]][] {
  const students = new Map(roster?.sheet.students.map((student) => [student.id, student]));
  return listing.files.flatMap((file): [string, string[]][] => {
    const { owner } = place(file);
    const student = owner?.mayBeGroup ? students.get(owner.id) : undefined;
    const group = student?.groups?.find((name) => owner?.name === `${name}-${student.name}`);
    return student && group ? [[group, [student.id]]] : [];
  });
}

/** Each author's team. Work under a team's own name is in that team too. The teacher's `teams` have the last word. */
export function teamsByAuthor(opened: OpenClass, authors: Author[], grading?: GradingFile): Map<string, string> {
  const { teams = [], listed = [] } = opened.groups ?? {};
  const all = [...groupsInNames(opened), ...listed, ...(grading?.teams(peopleIn(opened, authors)) ?? teams)];
  const own = opened.teams.map((team): [string, string] => [team, team]);
  return new Map([...own, ...all.flatMap(([team, members]) => members.map((id): [string, string] => [id, team]))]);
}

/**
 * A platform's group work counts for each member. It is compared once, under the first member's id and all their names,
 * or else it would look like code that much of the class shares.
 */
export function mergeGroupWork(solutions: Solution[], authors: Author[]): { solutions: Solution[]; authors: Author[] } {
  const copies = groupBy(solutions, (one) => JSON.stringify([one.problem, one.language.id, one.path]));
  const names = new Map<string | undefined, string>(authors.map(({ id, name }) => [id, name]));
  const shared = [...copies.values()].filter(({ length }) => length > 1);
  const joint = new Map(shared.map((all) => [all[0].author, all.map(({ author }) => names.get(author)).join(', ')]));
  return {
    solutions: [...copies.values()].map(([first]) => first),
    authors: authors.map(({ id, name }) => ({ id, name: joint.get(id) ?? name })),
  };
}
