/** Finds each student again in every assignment. Whatever rests on less than an id is noted in their row. */
import type { Person } from '../marks/term.ts';
import type { Student } from '../model/marks.ts';
import { nameOrder } from '../model/names.ts';
import { memo } from '../storage/memo.ts';
import { idKey, nameKey } from './roster/roster.ts';
import { sharesName } from './roster/titles.ts';

export interface ClassList {
  name: string;
  students: Student[];
}

interface Known extends Person {
  entries: Student[];
}

/** No assignment can have this name. */
const ROSTER = '/roster';

function hasIds({ lastingIds }: Student): boolean {
  return lastingIds.length > 0;
}

/** Two systems may give one number to different people, so any id but an address needs the names to agree. */
function isSame(a: Student, b: Student): boolean {
  const shared = a.lastingIds.filter((id) => b.lastingIds.some((other) => idKey(other) === idKey(id)));
  if (shared.some((id) => id.includes('@'))) return true;
  if (shared.length === 0) return false;
  if (nameKey(a.name) === nameKey(b.name) || [a, b].some(({ id, name }) => id === name)) return true;
  const hasAddress = ({ lastingIds }: Student): boolean => lastingIds.some((id) => id.includes('@'));
  return idKey(a.id) === idKey(b.id) && sharesName(a.name, b.name) && !(hasAddress(a) && hasAddress(b));
}

class People {
  readonly all: Known[] = [];
  private readonly byId = new Map<string, Set<Known>>();
  private readonly byName = new Map<string, Set<Known>>();

  private sharingId({ lastingIds }: Student): Known[] {
    return [...new Set(lastingIds.flatMap((id) => [...(this.byId.get(idKey(id)) ?? [])]))];
  }

  private namesakes({ name }: Student): Known[] {
    return [...(this.byName.get(nameKey(name)) ?? [])];
  }

  private put(student: Student, list: string, known?: Known): void {
    const id = list === ROSTER ? (student.lastingIds[0] ?? student.id) : '';
    const person: Known = known ?? { id, name: student.name, notes: [], authors: new Map(), entries: [] };
    if (!known) this.all.push(person);
    person.id ||= student.lastingIds[0] ?? '';
    if (person.name === person.id) person.name = student.name;
    person.authors.set(list, student.id);
    person.entries.push(student);
    for (const text of student.lastingIds) memo(this.byId, idKey(text), () => new Set()).add(person);
    memo(this.byName, nameKey(student.name), () => new Set()).add(person);
  }

  /** A student joins a person only if neither has another candidate. */
  add({ name: list, students }: ClassList): void {
    const matches = students.map((student) => {
      const byId = this.sharingId(student).filter(({ entries }) => entries.some((entry) => isSame(entry, student)));
      const exact = byId.filter(({ entries }) => entries.some(({ id }) => id === student.id));
      if (byId.length > 0) return { student, found: exact.length === 1 ? exact : byId, byName: false };
      const found = this.namesakes(student).filter(({ entries }) => !hasIds(student) || !entries.some(hasIds));
      return { student, found, byName: true };
    });
    const claims = new Map<Known, number>();
    for (const person of matches.flatMap(({ found }) => found)) claims.set(person, (claims.get(person) ?? 0) + 1);
    for (const { student, found, byName } of matches) {
      const person = found.length === 1 && claims.get(found[0]) === 1 ? found[0] : undefined;
      if (byName) person?.notes.push(`matched in ${list} by name alone`);
      this.put(student, list, person);
    }
  }

  /** Two rows that are in one list are two people. Any others with a name or an id in common may be one. */
  noteDoubts(): void {
    for (const person of this.all) {
      const alike = new Set(person.entries.flatMap((entry) => [...this.sharingId(entry), ...this.namesakes(entry)]));
      for (const { authors, name, id } of alike) {
        if ([...authors.keys()].some((list) => person.authors.has(list))) continue;
        const lists = [...authors].map(([list, author]) => (list === ROSTER ? 'the roster' : `${list} (as ${author})`));
        person.notes.push(`may be ${name}${id && id !== name ? `, ${id},` : ''} of ${lists.join(', ')}`);
      }
    }
  }
}

/** In the roster's order, and then by name. */
export function peopleOf(lists: ClassList[], roster?: Student[]): Person[] {
  const people = new People();
  // A list with several ids for each student links those that have only one, so it goes first.
  const idCount = ({ students }: ClassList): number =>
    students.reduce((most, { lastingIds }) => Math.max(most, lastingIds.length), 0);
  if (roster) people.add({ name: ROSTER, students: roster });
  for (const list of lists.toSorted((a, b) => idCount(b) - idCount(a))) people.add(list);
  people.noteDoubts();
  const others = people.all.filter(({ authors }) => !authors.has(ROSTER));
  if (roster) for (const { notes } of others) notes.push('not on the roster');
  const listed = people.all.filter(({ authors }) => authors.has(ROSTER));
  return [...listed, ...others.sort((a, b) => nameOrder(a.name, b.name))];
}
