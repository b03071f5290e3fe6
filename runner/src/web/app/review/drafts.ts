/** What a teacher has typed and not saved. It is kept in the browser, so it outlasts the page. */
import { useMemo, useState } from 'preact/hooks';

const PREFIX = 'umpire-review ';

type Place = [teacher: string, assignment: string, student: string, field: string];

function storedDrafts(): [string, string][] {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

const drafts = new Map(storedDrafts());
/** Whether the browser has refused to keep a draft, which then lasts only as long as the tab. */
let isUnkept = false;

addEventListener('beforeunload', (event) => isUnkept && drafts.size > 0 && event.preventDefault());

// Another tab may be on the same assignment.
addEventListener('storage', ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  if (newValue === null) drafts.delete(key);
  else drafts.set(key, newValue);
});

function put(key: string, text?: string): void {
  if (text === undefined) drafts.delete(key);
  else drafts.set(key, text);
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    isUnkept = true;
  }
}

function placesIn(teacher: string, assignment: string): Place[] {
  return [...drafts.keys()]
    .map((key): Place => JSON.parse(key.slice(PREFIX.length)))
    .filter((place) => place[0] === teacher && place[1] === assignment);
}

export function studentsWithDrafts(teacher: string, assignment: string): string[] {
  return [...new Set(placesIn(teacher, assignment).map(([, , student]) => student))];
}

/** The drafts about one student, by field. */
export interface Drafts {
  fields(): string[];
  get(field: string): string | undefined;
  set(field: string, text?: string): void;
  /** Drops a draft that has been saved, unless more was typed meanwhile. */
  settle(field: string, saved?: string): void;
}

export function useDrafts(teacher: string, assignment: string, student: string): Drafts {
  const [, setCount] = useState(0);
  return useMemo(() => {
    const keyOf = (field: string): string => PREFIX + JSON.stringify([teacher, assignment, student, field]);
    const get = (field: string): string | undefined => drafts.get(keyOf(field));
    const set = (field: string, text?: string): void => {
      const size = drafts.size;
      put(keyOf(field), text);
      // A long source is drawn again only when a draft comes or goes, not at each key.
      if (drafts.size !== size) setCount((count) => count + 1);
    };
    return {
      fields: () => placesIn(teacher, assignment).flatMap((place) => (place[2] === student ? place[3] : [])),
      get,
      set,
      settle: (field, saved) => get(field) === saved && set(field),
    };
  }, [teacher, assignment, student]);
}
