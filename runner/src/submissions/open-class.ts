/** Opens a class's download, and finds how its files, students and teams are told apart. */

import { timeOfReading } from '../marks/clock.ts';
import { latenessOf } from '../marks/lateness.ts';
import { InputError } from '../model/errors.ts';
import type { Author } from '../model/report.ts';
import type { Found } from '../sources/walk.ts';
import { shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { type ClassRules, sortByAuthor } from './class-folder.ts';
import type { Matching } from './collection.ts';
import { listDownload, type Scratch } from './download.ts';
import type { GradingFile } from './grading-file.ts';
import type { FindAuthor, People } from './mark-rules.ts';
import { placePlainly } from './platforms/plain.ts';
import type { Placed } from './platforms/platform.ts';
import { type Recognised, recognise } from './recognise.ts';
import { type Groups, namedGroups } from './roster/groups.ts';
import { Roster } from './roster/roster.ts';
import { readTable } from './roster/table.ts';
import { folded } from './roster/titles.ts';
import { Matches } from './teacher-matches.ts';

export interface OpenClass extends Recognised, ClassRules {
  /** The folder or zip file as reports show it. */
  download: string;
  matching: Matching;
  matches: Matches;
  teams: string[];
  groups?: Groups;
  place(file: Found): Placed;
}

export function readRoster(path?: string): Roster | undefined {
  return path === undefined ? undefined : new Roster(readTable(path));
}

export async function openClass(
  files: { source: string; roster?: Roster; groups?: string; grading?: GradingFile },
  given: Matching,
  scratch: Scratch,
): Promise<OpenClass> {
  const { source, roster, grading } = files;
  const download = shownPath(source);
  const matching = { ...given, download };
  const matches = new Matches(download, grading?.matches(matching, roster?.find.bind(roster)) ?? []);
  const { listing, layout, platform } = recognise(await listDownload(source, matching, scratch), matching, roster);
  const teams = Object.entries(grading?.settings.teams ?? {}).flatMap(([team, members]) =>
    members.includes(team) ? [] : [team.normalize()],
  );
  const place = (file: Found): Placed => layout?.(file) ?? placePlainly(file, matching);
  if (files.groups !== undefined && !roster)
    throw new InputError('--groups goes beside --roster; without another roster, give the list of groups as --roster');
  const list = readRoster(files.groups);
  const groups = roster && namedGroups(listing.files.map(place), roster, grading?.settings.teams, list);
  teams.push(...(groups?.teams.keys() ?? []));
  const opened = { download, matching, listing, layout, platform, place, roster, matches, teams, groups };
  return { ...opened, isTooLate: grading && lastDayTest(opened, grading) };
}

/** Only one attempt is judged, so one that can get nothing must be known before it is chosen. */
function lastDayTest(opened: OpenClass, grading: GradingFile): ClassRules['isTooLate'] {
  const { listing, matching, place } = opened;
  if (grading.settings.late?.until === undefined || !listing.files.some((file) => place(file).attempt))
    return undefined;
  const authors = sortByAuthor(listing, matching, opened)[0].flatMap(({ author }) => author ?? []);
  const rules = grading.lateRules(peopleIn(opened, authors));
  return (author, attempt) => {
    const time = rules.handedIn?.get(author) ?? timeOfReading(attempt, rules.late?.zone ?? 'UTC', Math.min);
    const lateness = latenessOf({ time }, author, rules);
    return typeof lateness === 'object' && lateness.isOver === true;
  };
}

function finderAmong(authors: Author[]): FindAuthor {
  const byId = new Map(authors.map((author) => [author.id, [author]]));
  const byName = new Map<string, Author[]>();
  for (const author of authors) memo(byName, folded(author.name), () => []).push(author);
  return (text) => byId.get(text) ?? byName.get(folded(text)) ?? [];
}

/** Whom the teacher's rules may name. */
export function peopleIn({ roster, teams, groups }: OpenClass, authors: Author[]): People {
  const find = roster?.find.bind(roster) ?? finderAmong(authors.filter(({ id }) => !teams.includes(id)));
  // Any one word in a row of Moodle's worksheet may be an id, so a group's name finds its members.
  const isGroupName = (text: string, found: Author[]): boolean =>
    found.length > 1 && found.every(({ id }) => groups?.teams.get(text)?.includes(id));
  return {
    groups: groups?.teams,
    find: (text) => (isGroupName(text, find(text)) ? [] : find(text)),
    lacksRoster: !roster,
    // Without a roster, only the rules can say who is behind a team's folder.
    mayAddMembers: (team) => !roster && teams.includes(team) && authors.some(({ id }) => id === team),
  };
}
