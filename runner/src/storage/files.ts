import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { formatBytes } from '../model/units.ts';

export function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOrNothing(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statOrNothing(path)?.isFile() ?? false;
}

/** A string that changes whenever the file does. It includes ctime, which unlike mtime cannot be set back. */
export function stampOf(path: string): string {
  const stats = statOrNothing(path);
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : 'absent';
}

/** Resolves links as far as the path exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const absolute = resolve(path);
    return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
  }
}

/** Whether `path` is `folder` or lies under it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A path as the user would type it from the current folder. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path) || '.';
  return near.startsWith('../../../') || isAbsolute(near) ? resolve(path) : near;
}

/** Reads an ordinary file. It never waits on a FIFO, and follows a link only if told to. */
export function readRegularFile(path: string, maxBytes: number, followLink = true): Buffer {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | (followLink ? 0 : constants.O_NOFOLLOW));
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new Error('not an ordinary file');
    if (stats.size > maxBytes)
      throw new Error(`${formatBytes(stats.size)} is over the limit of ${formatBytes(maxBytes)}`);
    const bytes = Buffer.allocUnsafe(stats.size);
    let size = 0;
    for (let count = 1; count > 0 && size < bytes.length; size += count)
      count = readSync(fd, bytes, size, bytes.length - size, size);
    return bytes.subarray(0, size);
  } finally {
    closeSync(fd);
  }
}

/** Undefined if the file is absent or damaged. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

let temporaries = 0;

/** Writes a file whole or not at all. Pieces let a large one be written without being held in memory. */
export function writeWhole(path: string, data: string | Buffer | Iterable<string>, mode = 0o666): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${process.pid}-${temporaries++}-${Math.random().toString(36).slice(2)}.tmp`);
  const fd = openSync(temporary, 'wx', mode);
  try {
    if (typeof data === 'string' || Buffer.isBuffer(data)) writeFileSync(fd, data);
    else writePieces(fd, data);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(fd);
  }
}

function writePieces(fd: number, pieces: Iterable<string>): void {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 1 << 16) continue;
    writeFileSync(fd, batch);
    batch = '';
  }
  writeFileSync(fd, batch);
}

export function stemOf(name: string): string {
  return name.slice(0, name.length - extname(name).length);
}
