import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../model/errors.ts';
import type { Report, Unmatched } from '../model/report.ts';
import { naturalOrder } from '../model/units.ts';
import { realPath, statOrNothing } from '../storage/files.ts';
import { isScriptsFolder, isToolFolder, litterReason } from './litter.ts';

/** An ordinary file. `parts` are the names that lead to it, as its author gave them. */
export interface Found {
  path: string;
  /** As reports show it. */
  shown: string;
  parts: string[];
  modifiedMs: number;
  /** Its content, where it was sent as text and lies on no disk. */
  text?: string;
  /** Set where something other than its own name settles the problem. */
  problem?: string;
  /** Whether the teacher settled it. */
  pinned?: boolean;
  /** Whether this very file was named as the solution, and not only a folder that it is in. */
  chosen?: boolean;
  /** Whether it lies among the programs that a virtual environment's packages installed. */
  isInEnvironment?: boolean;
  /** The innermost zip file that it was handed in with, as reports show it. */
  archive?: string;
  /** When it was handed in, where a download has several attempts: the course's own clock, read as UTC. */
  attempt?: number;
  /** Whether that attempt came after the last day for late work. */
  isTooLate?: boolean;
  late?: boolean;
}

/** What was not taken as a solution, and why. */
export type Leftovers = Pick<Report, 'unmatched' | 'ignored'>;

export interface Refused extends Found {
  reason: string;
  /** An ordinary file whose content is lost. */
  damaged?: boolean;
}

export interface Listing {
  files: Found[];
  /** Links, devices and what could not be read. */
  refused: Refused[];
  ignored: Leftovers['ignored'];
  /** Those at the top, which stand for authors who handed in nothing. */
  emptyFolders: string[];
}

const MAX_DEPTH = 40;

interface Walking {
  /** The one entry to list. */
  only?: string;
  /** For a problem's own programs, which are trusted. */
  followsLinks?: boolean;
}

/** `above` are the folders that led here, into which no link is followed again. */
function visit(folder: Found, listing: Listing, { only, followsLinks }: Walking, above: string[] = []): void {
  let entries: Dirent[];
  try {
    if (folder.parts.length > MAX_DEPTH) throw new Error(`folders are nested more than ${MAX_DEPTH} deep`);
    entries = readdirSync(folder.path, { withFileTypes: true }).sort((a, b) =>
      naturalOrder(a.name.normalize(), b.name.normalize()),
    );
  } catch (error) {
    listing.refused.push({ ...folder, reason: `cannot be read: ${causeOf(error)}` });
    return;
  }
  const names = entries.map(({ name }) => name);
  if (folder.parts.length > 0 && isToolFolder(names)) {
    listing.ignored.push({ path: folder.shown, reason: 'an environment or a build tree' });
    return;
  }
  const before = listing.files.length;
  for (const entry of entries.filter(({ name }) => only === undefined || name === only)) {
    const { name } = entry;
    const path = join(folder.path, name);
    const target = followsLinks && entry.isSymbolicLink() ? statOrNothing(path) : undefined;
    const kind = target && ![...above, folder.path].includes(realPath(path)) ? target : entry;
    const found = {
      path: kind === entry ? path : realPath(path),
      shown: join(folder.shown, name),
      parts: [...folder.parts, name.normalize()],
      modifiedMs: 0,
      isInEnvironment: folder.isInEnvironment || isScriptsFolder(name, names),
    };
    const isInstalled = folder.isInEnvironment && !name.endsWith('.py');
    const litter = isInstalled ? 'build output' : litterReason(name, names);
    const stats = kind.isFile() ? lstatSync(found.path, { throwIfNoEntry: false }) : undefined;
    if (litter) listing.ignored.push({ path: found.shown, reason: litter });
    else if (kind.isDirectory()) visit(found, listing, { followsLinks }, [...above, folder.path]);
    else if (stats) listing.files.push({ ...found, modifiedMs: stats.mtimeMs });
    else if (entry.isFile()) listing.refused.push({ ...found, reason: 'its name is not UTF-8: rename it' });
    else
      listing.refused.push({
        ...found,
        reason: entry.isSymbolicLink() ? 'a symbolic link, which is never followed' : 'not an ordinary file',
      });
  }
  if (folder.parts.length === 1 && listing.files.length === before) listing.emptyFolders.push(folder.parts[0]);
}

/** Lists a folder, in natural order. It opens no file, and follows no link unless it is asked to. */
export function walk(path: string, shown: string, walking: Walking = {}): Listing {
  const listing: Listing = { files: [], refused: [], ignored: [], emptyFolders: [] };
  visit({ path, shown, parts: [], modifiedMs: 0 }, listing, walking);
  return listing;
}

export function nameOf({ parts }: Found): string {
  return parts[parts.length - 1] ?? '';
}

export function pathOf({ parts }: Found): string {
  return parts.join('/');
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** The folder that a file's first `depth` parts lead to, as reports show it. */
export function shownAt({ shown, parts }: Found, depth: number): string {
  return depth >= parts.length
    ? shown
    : shown
        .split('/')
        .slice(0, depth - parts.length)
        .join('/');
}

export function leftOut(
  file: Pick<Found, 'shown'>,
  kind: Unmatched['kind'],
  reason: string,
  author?: string | null,
  problem?: string,
): Unmatched {
  return { path: file.shown, reason, kind, author: author ?? undefined, problem };
}
