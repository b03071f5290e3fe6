/** What a class's students are known by beyond one assignment. */

import type { Student } from '../model/marks.ts';
import type { Author } from '../model/report.ts';
import { memo } from '../storage/memo.ts';
import { moodle } from './platforms/moodle.ts';
import type { Platform } from './platforms/platform.ts';
import { idKey, type Roster } from './roster/roster.ts';

/** Moodle's worksheet has groups and statuses among a student's other ids. */
const ADDRESS_OR_NUMBER = /@|\d{3}/;

/** `platform` is the download's. It says what the ids are only where there is no roster. */
export function studentsOf(authors: Author[], roster?: Roster, platform?: Platform): Student[] {
  const isMoodle = (roster ? roster.platform : platform) === moodle;
  const otherIds = new Map(roster?.sheet.students.map((student) => [student.id, student.otherIds]));
  const idsOf = (id: string): string[] => {
    const others = otherIds.get(id) ?? [];
    // Moodle numbers its participants anew for every assignment.
    return [...new Set(isMoodle ? others.filter((text) => ADDRESS_OR_NUMBER.test(text)) : [id, ...others])];
  };
  const bearers = new Map<string, Set<string>>();
  for (const { id } of authors) for (const text of idsOf(id)) memo(bearers, idKey(text), () => new Set()).add(id);
  return authors.map(({ id, name }) => ({
    id,
    name,
    lastingIds: idsOf(id).filter(
      (text) => text && ((text === id && !isMoodle) || bearers.get(idKey(text))?.size === 1),
    ),
  }));
}
