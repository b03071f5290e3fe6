import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CacheLoss, causeOf, codeOf, InputError, Interrupted } from '../model/errors.ts';
import { usualCacheRoot } from './cache-root.ts';
import { isWithin, readJson, realPath, statOrNothing, writeWhole } from './files.ts';
import { JsonlCache } from './jsonl-cache.ts';
import { prune, sweepScratch } from './prune.ts';
import type { SealedFolder } from './sealed.ts';

/** The folders of the cache. Each entry is named by a hash of everything that it was made from. */
export type CacheSection =
  'supervisors' | 'toolchains' | 'shared' | 'builds' | 'modules' | 'contents' | 'cases' | 'results';

const PRUNED_SECTIONS: CacheSection[] = ['shared', 'builds', 'modules', 'contents', 'cases', 'results'];
const DEFAULT_LIMIT_MB = 4096;
const PRUNE_EVERY_MS = 600_000;
const MAX_LOSSES = 5;
/** A deletion takes a while, and must not use up every try. */
const LOSS_PAUSE_MS = 200;
const HOST = hostname().replace(/\W/g, '_').slice(0, 24);

function chosenLimit(): number {
  const given = process.env.UMPIRE_CACHE_MB || String(DEFAULT_LIMIT_MB);
  if (!/^\d+$/.test(given)) throw new InputError(`UMPIRE_CACHE_MB must be a whole number of megabytes, not "${given}"`);
  return Number(given) * 2 ** 20;
}

/** Entries appear whole, by renaming, so runs can share the cache and be killed at any moment. */
export class Cache {
  readonly root: string;
  private readonly mode: number;
  private readonly temporary: boolean;
  private readonly unflushed = new Set<JsonlCache<unknown>>();
  /** This run's own folder. It also shows other runs that the cache is in use. */
  private readonly scratchDir: string;
  private readonly maxBytes = chosenLimit();
  private scratchCount = 0;
  /** An entry in the scratch folder that nothing but a deletion removes. */
  private readonly marker: string;
  /** For each piece of work under way, the entries that have been used since it began. */
  private readonly works = new Set<Set<SealedFolder | string>>();
  private losses = 0;

  constructor(chosen: string | undefined = process.env.UMPIRE_CACHE_DIR || undefined) {
    let root = chosen ?? usualCacheRoot();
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
    this.mode = statSync(root).mode;
    mkdirSync(join(this.root, 'scratch'), { recursive: true });
    this.scratchDir = mkdtempSync(join(this.root, 'scratch', `${HOST}-${process.pid}-`));
    this.marker = this.scratchFolder();
  }

  path(section: CacheSection, key: string): string {
    return `${this.root}/${section}/${key}`;
  }

  /** A new name in this run's own folder, which goes when the run ends. */
  scratchPath(): string {
    return `${this.scratchDir}/${this.scratchCount++}`;
  }

  scratchFolder(): string {
    const path = this.scratchPath();
    if (mkdirSync(path, { recursive: true }) !== path) this.keepPrivate();
    return path;
  }

  /** Notes that the work under way says nothing if this folder or file turns out to have been deleted. */
  relyOn(entry: SealedFolder | string): void {
    for (const reliedOn of this.works) reliedOn.add(entry);
  }

  private isMissingEntry(error: unknown): boolean {
    const path = codeOf(error) === 'ENOENT' ? (error as NodeJS.ErrnoException).path : undefined;
    return error instanceof CacheLoss || (path !== undefined && isWithin(path, this.root));
  }

  /**
   * The one place where a deleted cache is handled. Whatever the work gives or throws is believed only if all that it
   * relied on is still there; otherwise it is done again.
   */
  async retryOnLoss<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 0; tries < MAX_LOSSES; tries++) {
      if (tries > 0) await new Promise((resolve) => setTimeout(resolve, tries ** 2 * LOSS_PAUSE_MS));
      const reliedOn = new Set<SealedFolder | string>([this.marker]);
      let losses = this.losses;
      const [settled] = await Promise.allSettled([
        (async () => {
          if (!existsSync(this.marker)) this.reopen();
          losses = this.losses;
          this.works.add(reliedOn);
          return work();
        })(),
      ]);
      this.works.delete(reliedOn);
      const error = settled.status === 'rejected' ? settled.reason : undefined;
      if (error instanceof Interrupted) throw error;
      if (losses !== this.losses) continue;
      const isIntact = [...reliedOn].every((entry) =>
        typeof entry === 'string' ? existsSync(entry) : entry.isIntact(),
      );
      if (!isIntact || this.isMissingEntry(error)) this.losses++;
      else if (settled.status === 'rejected') throw error;
      else return settled.value;
    }
    throw new CacheLoss();
  }

  /** Makes something once for any number of callers, and again only after part of the cache was lost. */
  untilLoss<T>(make: () => Promise<T>): () => Promise<T> {
    let made: { value: Promise<T>; losses: number } | undefined;
    return () => {
      if (made?.losses !== this.losses) made = { value: make(), losses: this.losses };
      return made.value;
    };
  }

  /** Makes it usable again, after it was closed or deleted. */
  reopen(): void {
    this.losses++;
    mkdirSync(this.marker, { recursive: true, mode: 0o700 });
    this.keepPrivate();
  }

  /** After a deletion, whichever write comes first makes the cache again, open to all. It holds hidden cases. */
  private keepPrivate(): void {
    if (statSync(this.root).mode & ~this.mode & 0o077) chmodSync(this.root, this.mode);
  }

  /** Moves a finished file or folder into place. If another run was there first, its entry serves as well. */
  publish(from: string, section: CacheSection, key: string): string {
    const path = this.path(section, key);
    mkdirSync(dirname(path), { recursive: true });
    try {
      renameSync(from, path);
    } catch (error) {
      if (codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') throw error;
      rmSync(from, { recursive: true, force: true });
    }
    return path;
  }

  readJson<T>(section: CacheSection, key: string): T | undefined {
    return readJson(this.path(section, key)) as T | undefined;
  }

  writeJson(section: CacheSection, key: string, value: unknown): void {
    writeWhole(this.path(section, key), JSON.stringify(value));
  }

  jsonl<T>(section: CacheSection, key: string): JsonlCache<T> {
    return new JsonlCache<T>(this.path(section, key), this.unflushed);
  }

  close(): void {
    try {
      if (this.leave()) Array.from(this.pruning(this.scratchDir));
    } catch {
      // Another run is tidying too, or the cache was deleted. The next run tries again.
    }
  }

  /** Closes and reopens it without holding up the process. No judging may use it meanwhile. */
  async renew(): Promise<void> {
    try {
      const isDue = this.leave();
      this.reopen();
      if (isDue) for (const _ of this.pruning(this.scratchPath())) await new Promise(setImmediate);
    } catch {
      // As in closing, the next time makes up for it.
    }
    this.reopen();
  }

  /** Tells whether to prune. Measuring a large cache is slow, so that is done only now and then, and never under another run. */
  private leave(): boolean {
    for (const jsonl of this.unflushed) jsonl.flush();
    this.keepPrivate();
    rmSync(this.temporary ? this.root : this.scratchDir, { recursive: true, force: true, maxRetries: 3 });
    if (this.temporary) return false;
    const isShared = sweepScratch(join(this.root, 'scratch'), HOST);
    const stamp = join(this.root, `pruned-to-${this.maxBytes}`);
    if (isShared || Date.now() - (statOrNothing(stamp)?.mtimeMs ?? 0) < PRUNE_EVERY_MS) return false;
    writeWhole(stamp, '');
    return true;
  }

  private pruning(trash: string): Generator<void> {
    return prune(
      PRUNED_SECTIONS.map((section) => join(this.root, section)),
      this.maxBytes,
      trash,
    );
  }
}
