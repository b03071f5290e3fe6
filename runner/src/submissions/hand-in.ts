/** When each submission was handed in, as far as the download and the roster tell. */

import { basename, dirname, join, relative } from 'node:path';
import type { Submission } from '../model/submission.ts';
import { type Found, type Listing, shownAt } from '../sources/walk.ts';
import { realPath, shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { findProgram } from '../storage/search-path.ts';
import type { Scratch } from './download.ts';
import { readTime } from './grading-schema.ts';
import { moodle } from './platforms/moodle.ts';
import type { Placed } from './platforms/platform.ts';
import type { Roster } from './roster/roster.ts';

export interface Receipt {
  /** Milliseconds since 1970, where the source gives a zone. */
  time?: number;
  /** What the course's clock showed, read as UTC, where it gives none. */
  reading?: number;
  /** Whether the platform calls it late. Undefined where the platform does not say. */
  late?: boolean;
  /** Whether its author was granted an extension on the platform. */
  extended?: boolean;
  /** The title of the column that gave the time, if that is in a plain roster. */
  column?: string;
  /** Whether it is in a repository that cannot be read for want of Git. */
  needsGit?: boolean;
}

export interface HandInSources {
  /** The download's folder or zip file. */
  source: string;
  listing: Listing;
  place(file: Found): Placed;
  roster?: Roster;
  /** Times are read only where there is a deadline. */
  hasDue: boolean;
  scratch: Scratch;
}

/** A time that is given to the minute is that minute's start, so that rounding makes no work late. */
function isoReceipt(text: string): Receipt | undefined {
  const typed = /\d:\d\d/.test(text) ? readTime(text.replace(/([ T]\d\d?:\d\d)(?![:\d])/, '$1:00')) : undefined;
  if (!typed) return undefined;
  const reading = Math.floor(typed.reading / 1000) * 1000;
  return typed.offset ? { time: reading + Date.parse(`1970-01-01T00:00${typed.offset}`) } : { reading };
}

/** By student. One who is listed with two different times has none. */
async function rosterTimes({ platform, sheet }: Roster): Promise<Map<string, Receipt | undefined>> {
  const texts = new Map<string, string>();
  for (const { id, handedIn = '' } of sheet.students)
    texts.set(id, (texts.get(id) ?? handedIn) === handedIn ? handedIn : '');
  const read = platform === moodle && (await import('./platforms/moodle-time.ts')).timeReader([...texts.values()]);
  const receiptOf = (text: string): Receipt | undefined => {
    const receipt: Receipt = read ? { reading: read(text) } : { ...isoReceipt(text), column: sheet.timeTitle };
    return (receipt.time ?? receipt.reading) === undefined ? undefined : receipt;
  };
  return new Map([...texts].map(([id, text]) => [id, receiptOf(text)]));
}

/**
 * Work has the time of the innermost repository around it, if that lies within its author's folder and holds nobody
 * else's work. On a platform, what the platform says counts, and not what an upload claims.
 */
async function repositoryTimes(
  submissions: Submission[],
  { source, listing, place, scratch }: HandInSources,
): Promise<Map<Submission, Receipt>> {
  const roots = new Set(listing.ignored.flatMap(({ path }) => (basename(path) === '.git' ? [dirname(path)] : [])));
  if (roots.size === 0) return new Map();
  const files = new Map(listing.files.map((file) => [file.path, file]));
  const [real, shown] = [realPath(source), shownPath(source)];
  const authors = new Map<string, Set<string | null>>();
  const repositoryOf = (path: string, author: string | null): string | undefined => {
    const file = files.get(path);
    const placed = file && place(file);
    if (!file || !placed?.owner || placed.owner.platform) return undefined;
    const folders = file.parts.map((_, depth) => shownAt(file, depth)).slice(Math.max(1, placed.depth));
    const dirs = folders.flatMap((folder) => (roots.has(folder) ? [join(real, relative(shown, folder), '.git')] : []));
    for (const dir of dirs) memo(authors, dir, () => new Set()).add(author);
    return dirs.at(-1);
  };
  const held = submissions.map(({ files: own, author }) => own.map((path) => repositoryOf(path, author)));
  if (!findProgram(['git']))
    return new Map(submissions.map((submission, at) => [submission, { needsGit: held[at].some(Boolean) }]));
  const owned = [...authors].flatMap(([dir, { size }]) => (size === 1 ? [dir] : []));
  const times = await (await import('./commit-time.ts')).commitTimes(owned, scratch());
  return new Map(
    submissions.flatMap((submission, at): [Submission, Receipt][] => {
      const last = Math.max(...held[at].map((dir) => times.get(dir ?? '') ?? Number.NaN));
      return Number.isFinite(last) ? [[submission, { time: last }]] : [];
    }),
  );
}

/** A time in the download's names comes first, then one in the roster, and then a repository's. */
export async function readReceipts(
  submissions: Submission[],
  sources: HandInSources,
): Promise<Map<Submission, Receipt>> {
  const { roster, hasDue } = sources;
  const students = new Map(roster?.sheet.students.map((student) => [student.id, student]));
  const listed = hasDue && roster ? await rosterTimes(roster) : undefined;
  const committed = hasDue ? await repositoryTimes(submissions, sources) : undefined;
  const receiptOf = (submission: Submission): Receipt => {
    const { author, late, attempt } = submission;
    const student = students.get(author ?? '');
    const when = attempt ? { reading: attempt } : (listed?.get(author ?? '') ?? committed?.get(submission));
    return { ...when, late: late || (student?.late ?? late), extended: student?.extended };
  };
  return new Map(submissions.map((submission) => [submission, receiptOf(submission)]));
}
