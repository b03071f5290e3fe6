/** Unpacks an untrusted zip file. */
import { isUtf8 } from 'node:buffer';
import { closeSync, futimesSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { causeOf, codeOf, InputError, messageOf } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { formatBytes } from '../model/units.ts';
import { encodingOf, toUtf8 } from './text.ts';

const MAX_ENTRIES = 500_000;
const MAX_FILE_BYTES = 512 * MB;
const MAX_DEPTH = 40;
const MAX_LINK_BYTES = 4096;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
/** Windows writes names in the code page of its console. */
const NAME_ENCODINGS = ['cp437', 'cp852', 'cp932', 'cp949', 'gb18030', 'windows-1252'];
const [TYPE_MASK, LINK_TYPE] = [0o170000, 0o120000];

/** The archive as a whole is refused. The message does not name it. */
export class ZipError extends Error {}

/** How much may be unpacked, by one archive or by several together. */
export class Quota {
  private readonly limits: { bytes: number; files: number };
  private readonly within?: Quota;
  private bytes = 0;
  private files = 0;

  constructor(limits: { bytes: number; files: number }, within?: Quota) {
    this.limits = limits;
    this.within = within;
  }

  /** Uses up this much of the quota. If too little is left, it throws a `ZipError` and uses none. */
  take(bytes: number, files: number): void {
    if (this.bytes + bytes > this.limits.bytes)
      throw new ZipError(`unpacking it would pass the limit of ${formatBytes(this.limits.bytes)}`);
    if (this.files + files > this.limits.files)
      throw new ZipError(`unpacking it would pass the limit of ${this.limits.files} files and folders`);
    this.within?.take(bytes, files);
    this.bytes += bytes;
    this.files += files;
  }
}

export interface Unpacked {
  /** The files that were written, each as the parts of its path. */
  files: string[][];
  /** `damaged` marks an ordinary file whose content could not be had. */
  refused: { parts: string[]; reason: string; damaged?: boolean }[];
  /** The topmost files and folders that `skip` turned down. */
  skipped: string[][];
  /** Where they are asked for, the symbolic links. They are only listed. */
  links: { parts: string[]; target: string }[];
}

interface Planned {
  entry: Entry;
  parts: string[];
  isFolder: boolean;
}

/** The entry's name if it is Unicode, which archivers often fail to flag. Undefined if it is in a code page. */
function unicodeName({ fileNameRaw, generalPurposeBitFlag: flags, extraFields }: Entry): string | undefined {
  if (flags & UTF8_FLAG || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD))
    return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true);
  return isUtf8(fileNameRaw) ? fileNameRaw.toString() : undefined;
}

/**
 * Decodes all names in one encoding: one name is too short to guess from, and a folder's name must not vary by entry.
 */
async function namedEntries(zip: ZipFile): Promise<[Entry, string][]> {
  const entries: [Entry, string | undefined][] = [];
  for await (const entry of zip.eachEntry()) entries.push([entry, unicodeName(entry)]);
  const lineEnd = Buffer.from('\n');
  const others = entries.flatMap(([{ fileNameRaw }, name]) => (name === undefined ? [lineEnd, fileNameRaw] : []));
  const encoding = encodingOf(Buffer.concat(others), NAME_ENCODINGS) ?? 'cp437';
  return entries.map(([entry, name]) => [entry, name ?? toUtf8(entry.fileNameRaw, encoding).toString()]);
}

function isLink(entry: Entry): boolean {
  return ((entry.externalFileAttributes >>> 16) & TYPE_MASK) === LINK_TYPE;
}

function whyRefused(entry: Entry, name: string, parts: string[], listsLinks: boolean): string | undefined {
  if (/^(\/|[a-z]:\/)/i.test(name) || parts.includes('..')) return 'its path leads out of the archive';
  if (name.includes('\0')) return 'its name has a null character';
  if (parts.length > MAX_DEPTH) return `folders are nested more than ${MAX_DEPTH} deep`;
  if (isLink(entry) && !(listsLinks && entry.uncompressedSize <= MAX_LINK_BYTES))
    return 'a symbolic link, which is never followed';
  if (entry.uncompressedSize > MAX_FILE_BYTES)
    return `${formatBytes(entry.uncompressedSize)} is over the limit of ${formatBytes(MAX_FILE_BYTES)}`;
  return undefined;
}

/**
 * Checks the limits against the table of contents, before anything is written. yauzl refuses an entry that exceeds its
 * stated size.
 */
async function plan(
  zip: ZipFile,
  quota: Quota,
  skip: (name: string) => boolean,
  listsLinks: boolean,
): Promise<[Planned[], Unpacked]> {
  if (zip.entryCount > MAX_ENTRIES) throw new ZipError(`it has more than ${MAX_ENTRIES} entries`);
  const planned: Planned[] = [];
  const refused: Unpacked['refused'] = [];
  const skipped = new Map<string, string[]>();
  const folders = new Set<string>();
  for (const [entry, written] of await namedEntries(zip)) {
    const name = written.replaceAll('\\', '/').normalize();
    const parts = name.split('/').filter((part) => part !== '' && part !== '.');
    if (parts.length === 0) continue;
    const unwanted = parts.includes('..') ? [] : parts.slice(0, parts.findIndex(skip) + 1);
    const reason = whyRefused(entry, name, parts, listsLinks);
    if (unwanted.length > 0) skipped.set(unwanted.join('/'), unwanted);
    else if (reason) refused.push({ parts, reason });
    else planned.push({ entry, parts, isFolder: name.endsWith('/') });
    const made = unwanted.length > 0 ? unwanted : reason ? [] : parts;
    for (let depth = 1; depth < made.length; depth++) folders.add(made.slice(0, depth).join('/'));
  }
  quota.take(
    planned.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0),
    planned.filter(({ parts }) => !folders.has(parts.join('/'))).length + folders.size + refused.length,
  );
  return [planned, { files: [], links: [], refused, skipped: [...skipped.values()] }];
}

async function extract(zip: ZipFile, entry: Entry, path: string): Promise<void> {
  if (entry.isEncrypted()) throw new Error('it needs a password');
  mkdirSync(dirname(path), { recursive: true });
  const fd = openSync(path, 'wx', 0o600);
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      writeFileSync(fd, chunk);
      checksum = zlib.crc32(chunk, checksum);
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
    futimesSync(fd, entry.getLastModDate(), entry.getLastModDate());
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** Writes ordinary files and folders alone, and only under `into`, which must be empty. */
export async function unpackZip(
  path: string,
  into: string,
  quota: Quota,
  skip: (name: string) => boolean = () => false,
  listsLinks = false,
): Promise<Unpacked> {
  const refuse = (error: unknown): never => {
    if (error instanceof ZipError) throw error;
    if (codeOf(error)) throw new ZipError(`cannot be read: ${causeOf(error)}`);
    const isCut = messageOf(error).startsWith('End of central directory');
    throw new ZipError(isCut ? 'not a zip file, or one that was cut short' : `a damaged zip file: ${messageOf(error)}`);
  };
  const zip = await yauzl.openPromise(path, { decodeStrings: false, autoClose: false }).catch(refuse);
  try {
    const [planned, unpacked] = await plan(zip, quota, skip, listsLinks).catch(refuse);
    for (const { entry, parts, isFolder } of planned) {
      try {
        if (isLink(entry)) unpacked.links.push({ parts, target: await text(await zip.openReadStreamPromise(entry)) });
        else if (isFolder) mkdirSync(join(into, ...parts), { recursive: true });
        else {
          await extract(zip, entry, join(into, ...parts));
          unpacked.files.push(parts);
        }
      } catch (error) {
        // The folder that is being unpacked into was deleted, which is no fault of the archive.
        if (codeOf(error) === 'ENOENT') throw error;
        if (codeOf(error) === 'ENOSPC') throw new InputError(`${into}: no room is left to unpack a zip file`);
        const cause = codeOf(error) === 'EEXIST' ? 'the archive has two entries of this name' : causeOf(error);
        unpacked.refused.push({ parts, reason: `cannot be unpacked: ${cause}`, damaged: true });
      }
    }
    return unpacked;
  } finally {
    zip.close();
  }
}
