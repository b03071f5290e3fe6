/** Finds which of a roster's groups handed in work together. A group that the download does not name may be a section. */
import { InputError } from '../../model/errors.ts';
import { stemOf } from '../../storage/files.ts';
import { memo } from '../../storage/memo.ts';
import type { Owner, Placed } from '../platforms/platform.ts';
import type { Roster } from './roster.ts';
import { folded } from './titles.ts';

export interface Groups {
  /** The members' ids, by the group's name. */
  teams: Map<string, string[]>;
  /** The same for every group in a list of groups, whether or not the download names it. */
  listed?: Map<string, string[]>;
  warnings: string[];
}

interface Group {
  name: string;
  members: Set<string>;
  /** Members whom the roster lacks, or cannot tell from another student. */
  strangers: string[];
}

/** The groups in `list` by their folded names, with their members as `roster` knows them. */
function groupsIn(list: Roster, roster: Roster): Map<string, Group[]> {
  const groups = new Map<string, Group>();
  for (const { id, name, otherIds, canvasId, groups: names = [] } of list.sheet.students) {
    // In a platform's export the id decides, since a namesake is someone else.
    const keys = list === roster ? [id] : [canvasId, id, ...otherIds, roster.platform && canvasId ? '' : name];
    const found = keys.map((key) => (key ? roster.find(key) : [])).find(({ length }) => length > 0) ?? [];
    for (const title of names.filter(folded)) {
      const group = memo(groups, title, (): Group => ({ name: title, members: new Set(), strangers: [] }));
      if (found.length === 1) group.members.add(found[0].id);
      else group.strangers.push(name || id);
    }
  }
  const byKey = new Map<string, Group[]>();
  for (const group of groups.values()) memo(byKey, folded(group.name), () => []).push(group);
  return byKey;
}

/**
 * `list` is the file that gives the groups, if the roster itself does not. A team in `typed` replaces a group with which
 * it shares its name or a member.
 */
export function namedGroups(
  placed: Placed[],
  roster: Roster,
  typed: Record<string, string[]> = {},
  list?: Roster,
): Groups {
  if (list && (list.platform || !list.sheet.students.some(({ groups }) => groups?.some(Boolean))))
    throw new InputError(`${list.table.shown}: it puts nobody in a group; call a column "Group" or "Team"`);
  // Of the platforms' exports only Moodle's has groups, and it gives their work to each member as the download is read.
  const isWorksheet = !list && roster.platform !== undefined;
  const { shown } = (list ?? roster).table;
  const groups = groupsIn(list ?? roster, roster);
  const identify = roster.identify(placed.flatMap(({ owner }) => owner ?? []));
  const groupOf = (owner: Owner): Group | undefined => {
    const { students, candidates } = identify(owner);
    const [student] = students;
    if (isWorksheet && students.length < 2) return undefined;
    // Canvas gives the group's name beside the id of one member.
    if (student)
      return folded(owner.name) === folded(student.name)
        ? undefined
        : groups.get(folded(owner.name))?.find(({ members }) => owner.platform && members.has(student.id));
    if (candidates.length > 0) return undefined;
    const names = [owner.name, ...owner.rosterIds.filter((text) => /\p{L}../u.test(text))];
    const found = names.map((name) => groups.get(folded(name))).find(Boolean);
    return found?.length === 1 ? found[0] : undefined;
  };
  const [named, sections] = [new Set<Group>(), new Set<Group>()];
  for (const { owner, parts } of placed) {
    const group = owner && groupOf(owner);
    if (!group) continue;
    named.add(group);
    // A section's folder holds each student's work under their own name.
    const words = parts.flatMap((part) => [stemOf(part), ...stemOf(part).split(/[-_ ]/)]);
    const isMember = (word: string): boolean => roster.find(word).some(({ id }) => group.members.has(id));
    if (!owner.platform && words.some(isMember)) sections.add(group);
  }
  const isStudentsId = ({ name }: Group): boolean => roster.students.some(({ id }) => id === name);
  const typedNames = new Set(Object.keys(typed).map(folded));
  const typedMembers = Object.values(typed).flatMap((names) => names.flatMap((name) => roster.find(name.normalize())));
  const isReplaced = ({ name, members }: Group): boolean =>
    typedNames.has(folded(name)) || typedMembers.some(({ id }) => members.has(id));
  const usable = [...named].filter((group) => !sections.has(group) && !isStudentsId(group) && group.members.size > 0);
  const teams = usable.filter((group) => !isReplaced(group));
  const teamOf = new Map<string, string>();
  for (const { name, members } of teams)
    for (const id of members)
      if (memo(teamOf, id, () => name) !== name)
        throw new InputError(`${shown}: ${id} is in both "${teamOf.get(id)}" and "${name}", which both handed in work`);
  const warnings = teams.flatMap(({ name, strangers }) =>
    strangers.map(
      (stranger) => `${shown}: ${stranger} of "${name}" fits no one student on the roster, so gets no mark`,
    ),
  );
  for (const { name, members } of usable.filter(isReplaced)) {
    const left = [...members].filter((member) => !typedMembers.some(({ id }) => id === member));
    const kept = isWorksheet ? ', for whom the group’s work still counts' : '';
    if (left.length > 0)
      warnings.push(`${shown}: a team in the rules replaces "${name}", and leaves out ${left.join(', ')}${kept}`);
  }
  if (list && usable.length === 0)
    warnings.push(`${shown}: the download names none of its groups, so no mark is shared`);
  const byName = (some: Group[]): Groups['teams'] => new Map(some.map(({ name, members }) => [name, [...members]]));
  return { teams: byName(teams), listed: list && byName([...groups.values()].flat()), warnings };
}
