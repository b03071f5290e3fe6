import { chmodSync, constants, copyFileSync, linkSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, JudgeError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { naturalOrder } from '../model/units.ts';
import type { Writable } from '../sandbox/launch.ts';
import type { Cache } from '../storage/cache.ts';
import type { Data } from '../storage/data.ts';
import { isWithin, readRegularFile } from '../storage/files.ts';
import { entriesUnder, reclaim, removeTree } from '../storage/tree.ts';
import type { Program } from './program.ts';

const MAX_COPIED_BYTES = MB;
const MAX_INLINE_BYTES = 65_536;
export const MAX_NAMES = 50;
const ANYONE_WRITES = 0o222;
/** What a file system says if it has no hard links, or none between these places. */
const NO_LINK_CODES = ['EPERM', 'EXDEV', 'EMLINK', 'ENOTSUP', 'ENOSYS'];

/** The folder of one run, which the program starts in and may write in. */
export class WorkingFolder {
  readonly dir: string;
  /** It is `dir`, or the folder above for a program that names a data file of its own with `../`. */
  readonly writable: Required<Writable>;
  private readonly cache: Cache;
  /** The paths of the files and folders that were there before the run. */
  private readonly laid = new Set<string>();
  private readonly outerLinks: string[] = [];

  constructor(
    cache: Cache,
    program: Program,
    files: Record<string, Data>,
    { maxBytes, writes }: { maxBytes: number; writes: string[] },
  ) {
    const root = cache.scratchFolder();
    const own = Object.entries(program.dataFiles);
    this.cache = cache;
    this.dir = own.some(([name]) => name.startsWith('../')) ? join(root, '.run') : root;
    this.writable = { dir: root, maxBytes, laid: { bytes: 0, entries: 0 } };
    try {
      const written = writes.map((name) => this.pathOf(name));
      const given = new Map(Object.entries(files).map(([name, data]) => [this.pathOf(name), data]));
      // An author's copy of a file to be written is left from an earlier run, and must not pass for this run's work.
      const taken = [...given.keys(), ...written];
      for (const [name, data] of own) {
        const path = join(this.dir, name);
        if (!taken.some((other) => isWithin(other, path) || isWithin(path, other))) given.set(path, data);
      }
      this.makeFolder(this.dir);
      for (const path of [...given.keys(), ...written]) this.makeFolder(dirname(path));
      for (const [path, data] of given) this.lay(path, data, program.isContained && !written.includes(path));
      this.writable.laid.entries = this.laid.size;
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  private pathOf(name: string): string {
    const path = join(this.dir, name);
    if (!path.startsWith(`${this.dir}/`)) throw new JudgeError(`${name} leads out of the working folder`);
    return path;
  }

  private makeFolder(path: string): void {
    if (path === this.writable.dir || this.laid.has(path)) return;
    this.makeFolder(dirname(path));
    mkdirSync(path);
    this.laid.add(path);
  }

  private lay(path: string, data: Data, mayLink: boolean): void {
    this.laid.add(path);
    if (Buffer.isBuffer(data)) writeFileSync(path, data);
    else if (mayLink && data.length > MAX_COPIED_BYTES && this.link(data.path, path)) return;
    else {
      copyFileSync(data.path, path, constants.COPYFILE_FICLONE);
      chmodSync(path, 0o644);
    }
    this.writable.laid.bytes += data.length;
  }

  /** A contained program has no privilege and cannot change a mode, so a read-only file is safe to share with it. */
  private link(source: string, path: string): boolean {
    if (statSync(source).mode & ANYONE_WRITES) return false;
    // The supervisor knows a shared file by its second name, and the cache's own can be replaced during the run.
    const outer = this.cache.scratchPath();
    try {
      linkSync(source, outer);
      this.outerLinks.push(outer);
      linkSync(outer, path);
      return true;
    } catch (error) {
      if (NO_LINK_CODES.includes(codeOf(error) ?? '')) return false;
      throw error;
    }
  }

  /** A file that the run left, valid until `remove`. A link anywhere on the way to it makes it irregular. */
  read(name: string): Data | 'missing' | 'irregular' {
    let path = this.writable.dir;
    let stats = reclaim(path);
    for (const part of this.pathOf(name)
      .slice(path.length + 1)
      .split('/')) {
      if (!stats?.isDirectory()) return !stats || stats.isFile() ? 'missing' : 'irregular';
      path = join(path, part);
      stats = reclaim(path);
    }
    if (!stats) return 'missing';
    if (!stats.isFile()) return 'irregular';
    return stats.size > MAX_INLINE_BYTES
      ? { path, length: stats.size }
      : readRegularFile(path, MAX_INLINE_BYTES, false);
  }

  /** The files that the run made, or the nearest of them if they are many. */
  names(): string[] {
    const names: string[] = [];
    for (const { path, stats } of entriesUnder(this.dir)) {
      if (!stats || stats.isDirectory() || this.laid.has(path.toString())) continue;
      if (names.push(path.toString().slice(this.dir.length + 1)) === MAX_NAMES) break;
    }
    return names.sort(naturalOrder);
  }

  remove(): void {
    removeTree(this.writable.dir);
    for (const path of this.outerLinks) rmSync(path, { force: true });
  }
}
