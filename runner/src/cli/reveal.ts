/** Says who could still hand in work after seeing the hidden cases. */
import { isoTime } from '../marks/clock.ts';
import { deadlineOf, latenessOf } from '../marks/lateness.ts';
import type { MarkRules } from '../marks/rules.ts';
import { markedAuthors } from '../marks/teams.ts';
import type { Author } from '../model/report.ts';

const LEAD = '--reveal shows the hidden cases, but';

/** A flat penalty with no last day is no period, since it never ends. */
function isInLatePeriod(now: number, author: string, rules: MarkRules): boolean {
  const lateness = latenessOf({ time: now }, author, { ...rules, penalties: undefined });
  if (typeof lateness !== 'object') return true;
  const hasEnd = rules.late?.until !== undefined || Boolean(rules.late?.perDay);
  return hasEnd && lateness.share < 100;
}

export function revealWarnings(rules: MarkRules, authors: Author[], now: number): string[] {
  const { due, zone = 'UTC' } = rules.late ?? {};
  if (due === undefined) return [];
  const names = new Map(markedAuthors(authors, rules).map(({ id, name }) => [id, name]));
  const named = (id: string): string => ((names.get(id) ?? id) === id ? id : `${names.get(id)} (${id})`);
  const extended = [...(rules.extensions?.keys() ?? [])].flatMap((id) => {
    const own = deadlineOf(rules, id) as number;
    if (own === due) return [];
    if (now <= own) return `${LEAD} ${named(id)} has an extension until ${isoTime(own, zone)}`;
    const isAlone = isInLatePeriod(now, id, rules) && !isInLatePeriod(now, '', rules);
    return isAlone ? `${LEAD} the late period of ${named(id)} has not passed` : [];
  });
  if (now <= due) return [`${LEAD} the deadline, ${isoTime(due, zone)}, has not passed`, ...extended];
  if (!isInLatePeriod(now, '', rules)) return extended;
  return [
    `${LEAD} the late period after the deadline, ${isoTime(due, zone)}, has not passed: everyone may still hand in work`,
    ...extended,
  ];
}
