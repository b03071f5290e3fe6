import { accessSync, constants, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { causeOf, codeOf, InputError } from '../model/errors.ts';
import { realPath, writeWhole } from './files.ts';
import { Ledger } from './ledger.ts';

/** The folders of the cache. Each entry is named by a hash of everything that it was made from. */
export const SHELVES = [
  'supervisors',
  'toolchains',
  'shared',
  'builds',
  'modules',
  'contents',
  'cases',
  'results',
] as const;

export type Shelf = (typeof SHELVES)[number];

function defaultRoot(): string {
  const base = process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : join(homedir(), '.cache');
  return join(process.env.XDG_CACHE_HOME || base, 'umpire');
}

/** Entries appear whole, by renaming, so runs can share the cache and be killed at any moment. */
export class Cache {
  readonly root: string;
  private readonly temporary: boolean;
  private readonly unflushed = new Set<Ledger<unknown>>();
  private scratchDir?: string;
  private scratchCount = 0;

  constructor(chosen: string | undefined = process.env.UMPIRE_CACHE_DIR || undefined) {
    let root = chosen ?? defaultRoot();
    this.temporary = false;
    try {
      mkdirSync(root, { recursive: true, mode: 0o700 });
      accessSync(root, constants.W_OK);
    } catch (error) {
      if (chosen) throw new InputError(`${chosen}: cannot be used as the cache (UMPIRE_CACHE_DIR): ${causeOf(error)}`);
      // Containers often have no home to write in.
      root = mkdtempSync(join(tmpdir(), 'umpire-cache-'));
      this.temporary = true;
    }
    this.root = realPath(root);
  }

  path(shelf: Shelf, key: string): string {
    return `${this.root}/${shelf}/${key}`;
  }

  /** A new name in this run's own folder, which goes when the run ends. */
  scratchPath(): string {
    if (!this.scratchDir) {
      mkdirSync(join(this.root, 'scratch'), { recursive: true });
      this.scratchDir = mkdtempSync(join(this.root, 'scratch', `${process.pid}-`));
    }
    return `${this.scratchDir}/${this.scratchCount++}`;
  }

  scratchFolder(): string {
    const path = this.scratchPath();
    mkdirSync(path, { recursive: true });
    return path;
  }

  /** Moves a finished file or folder into place. If another run was there first, its entry serves as well. */
  publish(from: string, shelf: Shelf, key: string): string {
    const path = this.path(shelf, key);
    mkdirSync(dirname(path), { recursive: true });
    try {
      renameSync(from, path);
    } catch (error) {
      if (codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') throw error;
      rmSync(from, { recursive: true, force: true });
    }
    return path;
  }

  readJson<T>(shelf: Shelf, key: string): T | undefined {
    try {
      return JSON.parse(readFileSync(this.path(shelf, key), 'utf8'));
    } catch {
      return undefined;
    }
  }

  writeJson(shelf: Shelf, key: string, value: unknown): void {
    writeWhole(this.path(shelf, key), JSON.stringify(value));
  }

  ledger<T>(shelf: Shelf, key: string): Ledger<T> {
    return new Ledger<T>(this.path(shelf, key), this.unflushed);
  }

  close(): void {
    for (const ledger of this.unflushed) ledger.flush();
    const leftover = this.temporary ? this.root : this.scratchDir;
    if (leftover) rmSync(leftover, { recursive: true, force: true, maxRetries: 3 });
  }
}
