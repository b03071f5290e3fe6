/** Lists a class's folder or zip file, with the zip files inside it opened. */

import { join } from 'node:path';
import { CacheLoss, InputError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { litterReason } from '../sources/litter.ts';
import { type Found, isZip, type Listing, nameOf, walk } from '../sources/walk.ts';
import { isFile, isFolder, realPath, shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { Quota, unpackZip, ZipError } from '../storage/zip.ts';
import type { Matching } from './collection.ts';
import { uploadersOf } from './recognise.ts';

const CLASS_LIMITS = { bytes: 8192 * MB, files: 500_000 };
/** The limits for one zip file that a student handed in, including the zip files inside it. */
const UPLOAD_LIMITS = { bytes: 256 * MB, files: 10_000 };
/** The limits for all of one student's zip files, so that no one student can use up the class's limit. */
const STUDENT_LIMITS = { bytes: 1024 * MB, files: 40_000 };
const MAX_NESTING = 4;

/** Gives an empty folder that lasts for as long as submissions are read. */
export type Scratch = () => string;

async function listZip(path: string, shown: string, quota: Quota, scratch: Scratch): Promise<Listing> {
  const folder = scratch();
  const { files, refused, skipped } = await unpackZip(path, folder, quota, (name) => litterReason(name) !== undefined);
  const listing = walk(folder, shown);
  // A file that vanished before the walk would count as never handed in.
  if (!files.every((parts) => isFile(join(folder, ...parts)))) throw new CacheLoss();
  for (const parts of skipped) {
    listing.ignored.push({ path: join(shown, ...parts), reason: litterReason(parts[parts.length - 1]) as string });
    if (parts.length === 2) listing.emptyFolders.push(parts[0]);
  }
  const ignored = new Set(listing.ignored.map((entry) => entry.path));
  for (const { parts, ...why } of refused) {
    // A refusal inside an ignored folder does not matter: a virtual environment, for one, is full of links.
    if (!parts.includes('..') && parts.some((_, at) => ignored.has(join(shown, ...parts.slice(0, at + 1))))) continue;
    // A path with `..` is still attributed to the author whose folder it starts in.
    const inside = parts.map((part) => (part === '..' ? '' : part));
    listing.refused.push({ path, shown: [shown, ...parts].join('/'), parts: inside, modifiedMs: 0, ...why });
  }
  return listing;
}

/** Adds the file to a listing. A zip file goes in as a folder. */
async function add(file: Found, into: Listing, quota: Quota, scratch: Scratch, nesting = 1): Promise<void> {
  if (!isZip(nameOf(file))) return void into.files.push(file);
  try {
    if (nesting > MAX_NESTING) throw new ZipError(`zip files are nested more than ${MAX_NESTING} deep`);
    const share = nesting === 1 ? new Quota(UPLOAD_LIMITS, quota) : quota;
    const { files, refused, ignored } = await listZip(file.path, file.shown, share, scratch);
    if (files.length + refused.length === 0) throw new ZipError('it holds no files but hidden ones and build output');
    const placed = (inner: Found): Found => ({ ...inner, parts: [...file.parts, ...inner.parts], archive: file.shown });
    for (const entry of ignored) into.ignored.push(entry);
    for (const inner of refused) into.refused.push({ ...inner, ...placed(inner) });
    for (const inner of files) await add(placed(inner), into, share, scratch, nesting + 1);
  } catch (error) {
    if (!(error instanceof ZipError)) throw error;
    into.refused.push({ ...file, reason: error.message });
  }
}

export async function listDownload(source: string, matching: Matching, scratch: Scratch): Promise<Listing> {
  const shown = shownPath(source);
  if (!isFolder(source) && !isFile(source)) throw new InputError(`${shown}: no such folder or zip file`);
  const quota = new Quota(CLASS_LIMITS);
  const outer = isFolder(source)
    ? walk(realPath(source), shown)
    : await listZip(source, shown, quota, scratch).catch((error: unknown) => {
        throw error instanceof ZipError ? new InputError(`${shown}: ${error.message}`) : error;
      });
  const listing: Listing = { ...outer, files: [] };
  const uploaders = outer.files.some((file) => isZip(nameOf(file))) ? uploadersOf(outer, matching) : undefined;
  const shares = new Map<string, Quota>();
  for (const file of outer.files) {
    const uploader = uploaders?.get(file.path);
    await add(
      file,
      listing,
      uploader ? memo(shares, uploader, () => new Quota(STUDENT_LIMITS, quota)) : quota,
      scratch,
    );
  }
  return listing;
}
