/** Who is in which team. */
import type { Author } from '../model/report.ts';
import type { MarkRules } from './rules.ts';

type Teams = Pick<MarkRules, 'teams'>;

/** A team that is named for one of its members has no work but that member's. */
export function isTeam(id: string, { teams }: Teams): boolean {
  return teams?.get(id)?.includes(id) === false;
}

export function teamsByMember({ teams }: Teams): Map<string, string> {
  return new Map([...(teams ?? [])].flatMap(([team, members]) => members.map((id) => [id, team])));
}

/** Those who get marks. A team does not, and a member whom only the rules name does. */
export function markedAuthors(authors: Author[], rules: Teams): Author[] {
  const known = new Set(authors.map(({ id }) => id));
  const added = [...teamsByMember(rules).keys()].filter((id) => !known.has(id));
  return [...authors.filter(({ id }) => !isTeam(id, rules)), ...added.map((id) => ({ id, name: id }))];
}
