/** Work and a teacher's rules to marks. Everything that shows or exports a mark takes it from here. */

import type { AuthorMarks, ClassMarks, Mark, MarkColumn } from '../model/marks.ts';
import { roundScore, totalOf } from '../model/scoring.ts';
import { memo } from '../storage/memo.ts';
import { manualMark, overridden, problemMark, worthOf } from './mark.ts';
import type { ManualMark, MarkRules, Work } from './rules.ts';
import { teamsByMember } from './teams.ts';

export function columnsOf({ problems, manual = [] }: MarkRules): MarkColumn[] {
  return [
    ...problems.map((problem) => ({ id: problem.id, title: problem.title, worth: worthOf(problem), manual: false })),
    ...manual.map(({ id, worth }) => ({ id, title: id, worth, manual: true })),
  ];
}

/** Missing work adds 0, unless all is missing. */
export function totalsOf(marks: Mark[]): Pick<AuthorMarks, 'total' | 'exactTotal' | 'open'> {
  const open = marks.some((mark) => mark.open);
  const numbers = marks.flatMap(({ exact }) => exact ?? []);
  const exactTotal = open || numbers.length === 0 ? null : numbers.reduce((sum, exact) => sum + exact);
  return { total: exactTotal === null ? null : roundScore(exactTotal), exactTotal, open };
}

function byCell<Item extends { author: string }>(
  items: Item[],
  columnOf: (item: Item) => string,
): (author: string, column: string) => Item[] {
  const rows = new Map<string, Map<string, Item[]>>();
  for (const item of items)
    memo(
      memo(rows, item.author, () => new Map<string, Item[]>()),
      columnOf(item),
      () => [],
    ).push(item);
  return (author, column) => rows.get(author)?.get(column) ?? [];
}

/** Each member of a Moodle group has the group's one upload as their own, so a team mate's copy is no other work. */
function withoutCopies(works: Work[], author: string): Work[] {
  const own = new Set(works.flatMap((work) => (work.author === author && work.path ? work.path : [])));
  return works.filter((work) => work.author === author || !own.has(work.path));
}

/** The marks come in the order of `authors`. The order of `works` and `manual` makes no difference. */
export function marksOf(authors: string[], works: Work[], rules: MarkRules, manual: ManualMark[] = []): ClassMarks {
  const columns = columnsOf(rules);
  const worksAt = byCell(works, ({ problem }) => problem);
  const manualAt = byCell(manual, ({ column }) => column);
  const overridesAt = byCell(rules.overrides ?? [], ({ column }) => column);
  const teamOf = teamsByMember(rules);
  const authorMarks = (author: string): AuthorMarks => {
    const team = teamOf.get(author);
    const owners = team === undefined ? [author] : [...new Set([team, ...(rules.teams?.get(team) ?? [])])];
    const settled = (mark: Mark, column: string, isManual: boolean): Mark =>
      overridesAt(author, column).reduce((so, override) => overridden(so, override, isManual), mark);
    const judged = rules.problems.map((problem) => {
      const shared = ([] as Work[]).concat(...owners.map((owner) => worksAt(owner, problem.id)));
      const own = team === undefined ? shared : withoutCopies(shared, author);
      return settled(problemMark(own, problem, author, rules), problem.id, false);
    });
    const hasWork = judged.some(({ work, exact }) => work || exact !== null);
    const byHand = (rules.manual ?? []).map(({ id }) =>
      settled(manualMark(manualAt(author, id)[0], hasWork), id, true),
    );
    const marks = [...judged, ...byHand];
    return { author, team, marks, ...totalsOf(marks) };
  };
  return {
    columns,
    worth: totalOf(columns.map(({ worth }) => worth)),
    zone: rules.late?.due === undefined ? undefined : rules.late.zone,
    authors: authors.map(authorMarks),
  };
}

/** A total in a gradebook's column that is worth `points`, or as it is if that is not known. */
export function scaledTotal({ exactTotal }: AuthorMarks, { worth }: ClassMarks, points?: number): number | null {
  return exactTotal === null ? null : roundScore(points === undefined ? exactTotal : (exactTotal * points) / worth);
}
