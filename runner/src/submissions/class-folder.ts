/** Sorts the files of a class by author. */

import { nameOrder } from '../model/names.ts';
import type { Author } from '../model/report.ts';
import { litterReason } from '../sources/litter.ts';
import { type Found, isZip, type Listing, leftOut, nameOf, type Refused, shownAt } from '../sources/walk.ts';
import { stemOf } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { addWork, type Work } from './author-work.ts';
import { type Collection, emptyCollection, type Matching } from './collection.ts';
import { ownerCalled, placePlainly } from './platforms/plain.ts';
import type { Layout, Owner, Placed } from './platforms/platform.ts';

import type { Identity, Roster } from './roster/roster.ts';
import { folded } from './roster/titles.ts';
import { IGNORE, type Matches, type Settled, settleLine, shareSettleLines } from './teacher-matches.ts';

export interface ClassRules {
  layout?: Layout;
  roster?: Roster;
  matches?: Matches;
  /** Names under which teams may hand in work. Each stands as an author of its own. */
  teams?: string[];
  /** Whether an author's attempt came after the last day for late work. */
  isTooLate?(author: string, attempt: number): boolean;
}

interface Item {
  found: Found | Refused;
  placed: Placed;
  settled: Settled;
  /** Whether the item is an empty folder, and not a file. */
  empty?: boolean;
}

function itemsOf({ files, refused, emptyFolders }: Listing, matching: Matching, rules: ClassRules): Item[] {
  const inFolder = (found: Found): Found => ({ ...found, parts: [...found.parts, ''] });
  const itemOf = (found: Found, placeAs = found): Item => ({
    found,
    placed: rules.layout?.(placeAs) ?? placePlainly(placeAs, matching),
    settled: rules.matches?.of(found) ?? {},
  });
  const mayBeFolder = ({ parts }: Found): boolean => parts.length === 1 && stemOf(parts[0]) === parts[0];
  return [
    ...files.map((file) => itemOf(file)),
    ...refused.map((file) => itemOf(file, mayBeFolder(file) ? inFolder(file) : file)),
    ...emptyFolders.map((name) => ({
      ...itemOf({ path: '', shown: `${matching.download}/${name}`, parts: [name, ''], modifiedMs: 0 }),
      empty: true,
    })),
  ];
}

function ignoredAs({ placed, settled }: Item): string | undefined {
  if (settled.problem === IGNORE) return 'ignored under matches';
  const [name = ''] = placed.parts;
  const isReadme = !placed.owner && /^readme(\.\w+)?$/i.test(name);
  return placed.note ?? (isReadme ? 'a note' : litterReason(name));
}

/** The file under the names that its author gave it. */
function asHandedIn({ found, placed, settled }: Item): Found | Refused {
  const { problem, below, extension } = settled;
  const { attempt } = placed;
  const parts = placed.parts.map((part, at) => (at < placed.parts.length - 1 && isZip(part) ? stemOf(part) : part));
  if (extension) parts.push(stemOf(parts.pop() ?? '') + extension);
  return {
    ...found,
    parts: problem && below ? [problem, ...parts.slice(-below)] : parts,
    problem: problem ?? placed.problem,
    pinned: problem !== undefined,
    chosen: below === 0,
    attempt,
    late: placed.late,
    // A platform dates files by when it packed them.
    modifiedMs: placed.owner?.platform && !found.archive ? 0 : found.modifiedMs,
  };
}

function whyOwnerless(name: string | undefined, { candidates, draft }: Identity): string {
  const people = candidates.map((student) => `${student.name} (${student.id})`);
  if (draft) return `the roster says "${draft}" for ${people.join(' and ')}, so it is marked only if you accept it`;
  return people.length > 0 ? `"${name}" may be ${people.join(' or ')}` : `"${name}" is not on the roster`;
}

/** Lists work that fits no student on the roster, or several. No student is shown it, because it may be another's. */
function listOwnerless({ found, placed }: Item, identity: Identity, { download }: Matching, into: Collection): void {
  const shown = shownAt(found, placed.depth);
  if (into.unmatched.at(-1)?.path === shown) return;
  const ids = identity.candidates.map(({ id }) => id).join(' | ');
  const choices = `{ author: ${ids ? JSON.stringify(ids) : 'ID'} }${ids && !identity.draft ? '' : ` | ${IGNORE}`}`;
  const reason = whyOwnerless(placed.owner?.name, identity);
  into.unmatched.push({
    ...leftOut({ shown }, 'source', reason),
    doubt: 'author',
    settle: settleLine(download, shown, choices),
  });
}

/** Each author's files, and a collection that so far holds only what is nobody's. */
export function sortByAuthor(listing: Listing, matching: Matching, rules: ClassRules): [Work[], Collection] {
  const { roster, teams = [] } = rules;
  const collection: Collection = { ...emptyCollection(), ignored: [...listing.ignored] };
  const works = new Map<string | undefined, Work>();
  const workOf = (author: Author | null): Work =>
    memo(works, author?.id, () => ({
      author: author && { id: author.id, name: author.name },
      files: [],
      refused: [],
      ties: [],
    }));
  for (const student of roster?.students ?? []) workOf(student);

  const items = itemsOf(listing, matching, rules);
  const claims = items.filter(({ settled }) => settled.problem !== IGNORE);
  const owners = claims.flatMap(({ placed }) => placed.owner ?? []);
  const asStudents = roster?.identify(owners) ?? ((owner: Owner): Identity => ({ students: [owner], candidates: [] }));
  const teamsByName = new Map(teams.map((team) => [folded(team), team]));
  const identify = (owner: Owner): Identity => {
    const identity = asStudents(owner);
    const team = [owner.name, ...owner.rosterIds].map((name) => teamsByName.get(folded(name))).find(Boolean);
    // Canvas gives a group's name beside the id of one member, who must keep their row.
    const isPerson = roster ? identity.students.length > 0 || identity.draft : owner.platform && !owner.mayBeGroup;
    return team && !isPerson ? { students: [{ id: team, name: team }], candidates: [] } : identity;
  };
  if (!roster)
    for (const { placed, settled } of claims)
      if (placed.owner && !settled.author) workOf(identify(placed.owner).students[0]);
  const waiting = new Set<Author>();
  for (const item of items) {
    const { found, placed, settled } = item;
    const owner = settled.author ? ownerCalled(settled.author) : placed.owner;
    const identity = owner && identify(owner);
    const ignored = ignoredAs(item);
    if (item.empty) continue;
    if (ignored) collection.ignored.push({ path: found.shown, reason: ignored });
    else if (identity?.students.length === 0) {
      listOwnerless(item, identity, matching, collection);
      for (const candidate of identity.candidates) waiting.add(candidate);
    } else
      for (const work of (identity?.students ?? [null]).map(workOf)) {
        const file = asHandedIn(item);
        if (work.author && file.attempt) file.isTooLate = rules.isTooLate?.(work.author.id, file.attempt);
        if ('reason' in file) work.refused.push(file);
        else if (placed.unreadable) work.refused.push({ ...file, reason: placed.unreadable });
        else if (placed.tie && !file.pinned && (file.archive || matching.languages.ofFile(nameOf(file))))
          work.ties.push({ shown: shownAt(found, placed.depth), problems: placed.tie });
        else work.files.push(file);
      }
  }
  // These students get an entry of their own, or they would seem to have handed in nothing.
  for (const { id } of waiting) {
    const reason = 'work under this student’s name waits for the teacher’s decision';
    collection.unmatched.push({ ...leftOut({ shown: matching.download ?? '' }, 'source', reason, id), waiting: true });
  }

  const ordered = [...works.values()];
  if (!roster) ordered.sort((a, b) => nameOrder(a.author?.name ?? '', b.author?.name ?? ''));
  return [ordered, collection];
}

export function readClass(listing: Listing, matching: Matching, rules: ClassRules = {}): Collection {
  const [works, collection] = sortByAuthor(listing, matching, rules);
  for (const work of works) addWork(work, matching, collection);
  if (matching.download !== undefined) shareSettleLines(collection.unmatched, listing.files, matching.download);
  return collection;
}
