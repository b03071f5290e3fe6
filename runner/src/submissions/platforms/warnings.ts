/** Warns of facts that a download and its roster do not give, where their lack could make a mark wrong. */

import { listed } from '../../model/lists.ts';
import type { Author } from '../../model/report.ts';
import type { Roster } from '../roster/roster.ts';
import { sharesName } from '../roster/titles.ts';
import { canvas } from './canvas.ts';
import { moodle } from './moodle.ts';
import type { Placed, Platform } from './platform.ts';

const MAX_NAMED = 10;

export interface ClassFacts {
  download: string;
  platform?: Platform;
  roster?: Roster;
  /** The files that are named in the platform's way. */
  placed: Placed[];
  /** Whether late work loses marks. */
  hasPenalty: boolean;
  /** Whether grading.yaml has a deadline, so that work can be late without the platform saying so. */
  hasDue: boolean;
  /** The members of each team. */
  teams?: Map<string, string[]>;
}

function listedOnce(items: string[]): string {
  return listed(new Set(items), MAX_NAMED);
}

export function named(students: Author[]): string {
  return listedOnce(students.map(({ id, name }) => `${name} (${id})`));
}

function* ofRoster({ table, sheet: { students } }: Roster): Generator<string> {
  const { shown, guessedEncoding } = table;
  const sample = students.map(({ name }) => name).filter((name) => /\P{ASCII}/u.test(name));
  if (guessedEncoding && sample.length > 0)
    yield `${shown} was read as ${guessedEncoding}; if names such as ${sample.slice(0, 3).join(' or ')} look wrong, save it as UTF-8`;
  const [locked, unsure] = [students.filter(({ locked }) => locked), students.filter(({ mayBeLate }) => mayBeLate)];
  if (locked.length > 0)
    yield `${shown}: Moodle will not change the grade of ${named(locked)}, so gradebook.csv leaves it; grades.csv has the mark`;
  if (students.some(({ mayBeLocked }) => mayBeLocked))
    yield `${shown}: some grades cannot be changed in Moodle, which will skip those rows of gradebook.csv`;
  if (unsure.length > 0)
    yield `${shown}: ${named(unsure)} may be late, but no column is titled "Status" in a language that Umpire knows; download the worksheet in English, or list them under late.authors`;
}

function* ofCanvas({ download, roster, placed, teams }: ClassFacts): Generator<string> {
  const owners = placed.flatMap(({ owner }) => owner ?? []);
  if (roster?.platform !== canvas) {
    const guessed = owners.flatMap(({ id, name, rival }) => (rival ? [`${name} (${id}, or ${rival})`] : []));
    if (guessed.length > 0)
      yield `${download}: the file names leave in doubt the Canvas id of ${listedOnce(guessed)}; give Canvas’s export as --roster`;
  }
  const students = new Map(
    roster?.sheet.students.map((one) => [roster.platform === canvas ? one.id : one.canvasId, one]),
  );
  const members = new Set([...(teams?.values() ?? [])].flat());
  const groups = placed.flatMap(({ owner, late }) => {
    const student = owner && late !== undefined && students.get(owner.id);
    const isAlone = student && !members.has(student.id) && !sharesName(owner.name, student.name);
    return isAlone ? [`${student.name} (${student.id}) for ${owner.name}`] : [];
  });
  if (groups.length > 0)
    yield `${download}: Canvas names one member of a group, and only that one gets its mark: ${listedOnce(groups)}; give Canvas’s list of the groups as --groups, or list the members under teams`;
}

export function* platformWarnings(facts: ClassFacts): Generator<string> {
  const { download, platform, roster, placed, hasPenalty, hasDue } = facts;
  if (roster) yield* ofRoster(roster);
  if (platform === canvas) yield* ofCanvas(facts);
  if (platform === moodle && roster?.platform !== moodle)
    yield `${download}: only Moodle’s grading worksheet tells drafts, late work and groups; without it as --roster, drafts are marked too, and Moodle’s times and groups are not known. A group’s number looks like a participant’s, so there is no feedback.zip${roster ? '' : ', and gradebook.csv must not be imported for a group assignment'}`;
  else if (hasPenalty && !hasDue && roster?.platform !== moodle && placed.every(({ late }) => late === undefined))
    yield `late.penalty has no effect, as ${download} does not say which work is late; ${placed.some(({ attempt }) => attempt) ? 'give late.due' : 'list the students under late.authors'}`;
}
