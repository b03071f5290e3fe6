/** Where Landlock is absent, root can still keep the answers from a program, by running it as a user of its own. */
import { chmodSync, lchownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { causeOf, Refusal } from '../model/errors.ts';
import { Cache } from '../storage/cache.ts';
import { isWithin, realPath, statOrNothing } from '../storage/files.ts';
import { INSTALL_DIR } from '../storage/install.ts';
import { memo } from '../storage/memo.ts';
import { entriesUnder } from '../storage/tree.ts';
import type { Launch, Runner } from './launch.ts';

/** Distributions give these ids to no account, and a container's range includes them. */
const [FIRST_ID, PROGRAM_IDS, RUNNER_IDS] = [60_706, 350, 128];
const [OTHERS, PASS_ONLY, GROUP_READS, ALL_READ] = [0o007, 0o711, 0o750, 0o755];

/** A folder and all that is in it. No link is followed. */
function* treeOf(path: string, isFolder = true): Generator<{ path: string; isFolder: boolean }> {
  yield { path, isFolder };
  for (const entry of isFolder ? readdirSync(path, { withFileTypes: true }) : [])
    yield* treeOf(join(path, entry.name), entry.isDirectory());
}

/** The runner's next program has the same user, and must not find this folder open. */
function takeBack(dir: string): void {
  lchownSync(dir, 0, 0);
  chmodSync(dir, 0o700);
}

export class UnprivilegedUsers {
  /** The usual cache lies in root's home, which other users cannot enter. This one lasts for one command. */
  readonly cache: Cache;
  private readonly umask = process.umask(0o077);
  private readonly ids = new Map<string, number>();
  private runners = 0;
  private readonly opened = new Set<string>();
  private readonly earlierModes = new Map<string, number>();

  /** `hidden` are closed to other users until `close`, except those that programs must pass through. */
  constructor(hidden: string[]) {
    this.cache = new Cache(mkdtempSync(join(tmpdir(), 'umpire-cache-')));
    const needed = [this.cache.root, INSTALL_DIR, process.execPath].map(realPath);
    for (const path of hidden.map(realPath)) if (!needed.some((inside) => isWithin(inside, path))) this.hide(path);
  }

  private hide(path: string): void {
    const mode = statOrNothing(path)?.mode ?? 0;
    if (!(mode & OTHERS)) return;
    try {
      chmodSync(path, mode & ~OTHERS);
      this.earlierModes.set(path, mode);
    } catch (error) {
      this.close();
      throw new Refusal(`${path}: cannot be closed to the user that solutions run as: ${causeOf(error)}`);
    }
  }

  private openWayTo(dir: string): void {
    for (let above = dirname(dir); isWithin(above, this.cache.root); above = dirname(above))
      chmodSync(above, PASS_ONLY);
  }

  /** A finished folder's files are readable already. Only `reader` may enter it, if one is given. */
  private openFinished(dir: string, reader?: number): void {
    if (this.opened.has(dir)) return;
    for (const { path, isFolder } of treeOf(dir)) {
      if (!isFolder) continue;
      lchownSync(path, 0, reader ?? 0);
      chmodSync(path, reader ? GROUP_READS : ALL_READ);
    }
    this.openWayTo(dir);
    this.opened.add(dir);
  }

  /** A file with a second name is shared with the cache, so it stays ours. */
  private handOver(dir: string, uid: number, gid: number): void {
    for (const { path, stats } of entriesUnder(dir)) {
      if (stats?.isFile() && stats.nlink > 1) chmodSync(path, stats.mode | 0o444);
      else if (stats) lchownSync(path, uid, gid);
    }
    lchownSync(dir, uid, gid);
    this.openWayTo(dir);
  }

  /**
   * Each build and each program is another user, so that none can read a reference or write where it runs. A run with a
   * working folder is a further one, in its program's group, so that it cannot reach the folders of parallel runs.
   */
  private prepare(launch: Launch, runId: number): Launch {
    const { policy, cwd, writable } = launch;
    if (!policy) return launch;
    const gid = memo(this.ids, policy.own ?? cwd, () => FIRST_ID + (this.ids.size % PROGRAM_IDS));
    const uid = policy.own && writable ? runId : gid;
    for (const dir of policy.read)
      if (isWithin(dir, this.cache.root)) this.openFinished(dir, dir === policy.own ? gid : undefined);
    if (writable) this.handOver(writable.dir, uid, gid);
    return { ...launch, user: { uid, gid } };
  }

  around(runner: Runner): Runner {
    const runId = FIRST_ID + PROGRAM_IDS + (this.runners++ % RUNNER_IDS);
    return {
      run: async (launches) => {
        try {
          return await runner.run(launches.map((launch) => this.prepare(launch, runId)));
        } finally {
          for (const { policy, writable } of launches) if (policy?.own && writable) takeBack(writable.dir);
        }
      },
      cancel: () => runner.cancel(),
      close: () => runner.close(),
    };
  }

  close(): void {
    this.cache.close();
    rmSync(this.cache.root, { recursive: true, force: true });
    for (const [path, mode] of this.earlierModes) if (statOrNothing(path)) chmodSync(path, mode);
    process.umask(this.umask);
  }
}
