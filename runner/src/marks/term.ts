/** Adds up a term's assignments. */
import type { AuthorMarks, ClassMarks } from '../model/marks.ts';
import { totalOf } from '../model/scoring.ts';
import type { Term, TermMark, TermStudent } from '../model/term.ts';

/** One student, with the id that they have in each assignment, by its name. */
export interface Person extends Pick<TermStudent, 'id' | 'name' | 'notes'> {
  authors: Map<string, string>;
}

function termMark(own?: AuthorMarks): TermMark {
  const mark = own?.total ?? null;
  return { mark, state: own?.open ? 'open' : mark === null ? 'missing' : 'marked' };
}

/** An assignment without marks has not been graded. The totals that students were given are added, as they were rounded. */
export function termOf(assignments: { name: string; marks?: ClassMarks }[], people: Person[]): Omit<Term, 'warnings'> {
  const rows = assignments.map(({ marks }) => marks && new Map(marks.authors.map((own) => [own.author, own])));
  const students = people.map(({ id, name, notes, authors }): TermStudent => {
    const marks = assignments.map((assignment, at): TermMark => {
      const author = authors.get(assignment.name);
      if (!rows[at]) return { mark: null, state: 'not graded' };
      return termMark(author === undefined ? undefined : rows[at].get(author));
    });
    const open = marks.some(({ state }) => state === 'open');
    const numbers = marks.flatMap(({ mark }) => mark ?? []);
    return { id, name, marks, total: open || numbers.length === 0 ? null : totalOf(numbers), open, notes };
  });
  return {
    format: 1,
    assignments: assignments.map(({ name, marks }) => ({
      name,
      title: marks?.title ?? name,
      worth: marks?.worth ?? null,
    })),
    worth: totalOf(assignments.flatMap(({ marks }) => marks?.worth ?? [])),
    students,
  };
}
