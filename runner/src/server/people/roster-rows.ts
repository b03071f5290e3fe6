/** The students of a roster, each with what identifies them beyond this one file. */
import { memo } from '../../storage/memo.ts';
import { canvas } from '../../submissions/platforms/canvas.ts';
import { moodle } from '../../submissions/platforms/moodle.ts';
import type { Student } from '../../submissions/platforms/platform.ts';
import { nameKey, type Roster } from '../../submissions/roster/roster.ts';
import { roleOf } from '../../submissions/roster/titles.ts';
import type { Identifier } from '../store/identifiers.ts';

export interface RosterRow {
  /** What the roster calls the student. It is unique in the file, but may be a participant number. */
  id: string;
  line: number;
  /** Empty if the roster gives none. */
  fullName: string;
  identifiers: Identifier[];
  /** The name that a new account would get. It is empty for an anonymous participant. */
  accountName: string;
}

/** Canvas lists the account behind a teacher's Student View, whose login is a hash. */
function isTestStudent({ name, otherIds }: Student): boolean {
  const isHash = (id: string): boolean => /^[\da-f]{40}$/.test(id);
  return otherIds.some(isHash)
    ? otherIds.every((id) => !id || isHash(id))
    : !otherIds.some(Boolean) && nameKey(name) === nameKey('Test Student');
}

/** A worksheet's other cells hold statuses and groups too. Numbers and logins come before addresses. */
function moodleIds({ table, sheet }: Roster, { row, otherIds }: Student): string[] {
  const titled = table.rows[row]
    .filter((_, at) => ['id', 'login'].includes(roleOf(table.rows[sheet.header][at] ?? '') ?? ''))
    .map((cell) => cell.normalize().trim());
  return [...otherIds.filter((id) => titled.includes(id)), ...otherIds.filter((id) => /^[^@]+@[^@]+\.[^@]+$/.test(id))];
}

function identifiersOf(roster: Roster, student: Student): Identifier[] {
  const { id, name, otherIds, canvasId } = student;
  const { platform } = roster;
  const ofKind = (kind: Identifier['kind'], values: (string | undefined)[]): Identifier[] =>
    [...new Set(values.map((value) => value?.replace(/^#/, '') ?? ''))]
      .filter((value) => /[\p{L}\p{N}]/u.test(value))
      .map((value) => ({ kind, value }));
  // Moodle numbers its participants anew for every assignment.
  if (platform === moodle) return ofKind('school', moodleIds(roster, student));
  if (platform === canvas) return [...ofKind('canvas', [id]), ...ofKind('school', otherIds)];
  return [...ofKind('school', [id === name ? '' : id, ...otherIds]), ...ofKind('canvas', [canvasId])];
}

export function rowsOf(roster: Roster): RosterRow[] {
  const { sheet, table, platform } = roster;
  const listed = new Map<string, Student>();
  for (const student of sheet.students)
    if (platform !== canvas || !isTestStudent(student)) memo(listed, student.id, () => student);
  const students = [...listed.values()].map((student) => ({ student, all: identifiersOf(roster, student) }));
  const keyOf = ({ kind, value }: Identifier): string => `${kind} ${value}`;
  const bearers = new Map<string, number>();
  const count = (key: string): number => bearers.set(key, (bearers.get(key) ?? 0) + 1).get(key) as number;
  for (const { all } of students) for (const identifier of all) count(keyOf(identifier));
  return students.map(({ student: { id, name, row }, all }) => {
    // What several students share, such as "none", identifies nobody.
    const identifiers = all.filter((identifier) => bearers.get(keyOf(identifier)) === 1);
    const fullName = sheet.anonymous ? '' : name;
    const namesakes = count(`name ${fullName}`);
    const numbered = fullName && namesakes > 1 ? `${fullName} ${namesakes}` : fullName;
    const accountName = platform === moodle ? (identifiers[0]?.value ?? numbered) : id;
    return { id, line: table.lines[row], fullName, identifiers, accountName };
  });
}
