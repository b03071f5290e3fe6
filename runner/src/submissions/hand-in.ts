/** When each submission was handed in, as far as the download and the roster tell. */

import { basename, dirname, join, relative } from 'node:path';
import type { Submission } from '../model/submission.ts';
import { type Found, type Listing, shownAt } from '../sources/walk.ts';
import { realPath, shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { findProgram } from '../storage/search-path.ts';
import type { Scratch } from './download.ts';
import type { Placed } from './platforms/platform.ts';
import type { Receipt } from './receipt.ts';
import type { Roster } from './roster/roster.ts';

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
  const hasGit = findProgram(['git']);
  const owned = [...authors].flatMap(([dir, { size }]) => (size === 1 ? [dir] : []));
  const times = hasGit ? await (await import('./commit-time.ts')).commitTimes(owned, scratch()) : undefined;
  const whyUntimed = (dir: string): string => {
    if (!times)
      return `Git is not installed, so the repositories in ${shown} have no time; install it, and grade again`;
    const cause = times.has(dir)
      ? 'its last commit cannot be read; clone it again, with its whole history and objects of its own'
      : 'it holds the work of several authors, so its last commit dates none of it';
    return `${join(shown, relative(real, dir))}: ${cause}`;
  };
  const receiptOf = (dirs: (string | undefined)[]): Receipt => {
    const unread = dirs.find((dir) => dir && times?.get(dir) === undefined);
    const last = Math.max(...dirs.map((dir) => times?.get(dir ?? '') ?? Number.NaN));
    return Number.isFinite(last) ? { time: last } : { whyUntimed: unread && whyUntimed(unread) };
  };
  return new Map(submissions.map((submission, at) => [submission, receiptOf(held[at])]));
}

/** A time in the download's names comes first, then one in the roster, and then a repository's. */
export async function readReceipts(
  submissions: Submission[],
  sources: HandInSources,
): Promise<Map<Submission, Receipt>> {
  const { roster, hasDue } = sources;
  const students = new Map(roster?.sheet.students.map((student) => [student.id, student]));
  const listed = hasDue && roster ? (await import('./roster/roster-times.ts')).rosterTimes(roster) : undefined;
  const committed = hasDue ? await repositoryTimes(submissions, sources) : undefined;
  const receiptOf = (submission: Submission): Receipt => {
    const { author, late, attempt } = submission;
    const student = students.get(author ?? '');
    const when = attempt ? { reading: attempt } : (listed?.get(author ?? '') ?? committed?.get(submission));
    return { ...when, late: late || (student?.late ?? late), extended: student?.extended };
  };
  return new Map(submissions.map((submission) => [submission, receiptOf(submission)]));
}
