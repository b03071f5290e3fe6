import { chmodSync, type Dirent, existsSync, mkdirSync, readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildContext, type CommandOptions, type Language, TEMPORARY } from '../languages/language.ts';
import { CacheLoss, causeOf, JudgeError } from '../model/errors.ts';
import { MB, wallLimitMs } from '../model/limits.ts';
import { CompileError } from '../model/submission.ts';
import { formatBytes, formatMemory, formatTime, naturalOrder } from '../model/units.ts';
import { type Facts, type Launch, LOG, MERGED, NOTHING } from '../sandbox/launch.ts';
import type { Slots } from '../sandbox/slots.ts';
import type { Cache, CacheSection } from '../storage/cache.ts';
import { readAll } from '../storage/data.ts';
import { isFolder, readRegularFile, realPath } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import { FILE_LIST, SealedFolder } from '../storage/sealed.ts';
import type { Policies } from './policies.ts';
import { withRepeats } from './repeats.ts';
import type { Installed } from './toolchains.ts';

export interface BuildLimits {
  timeMs: number;
  memoryKb: number;
  diskBytes: number;
}

const BUILD_TASKS = 512;
const NEARLY_FULL_BYTES = 256 * MB;
const SHARED_LIMITS: BuildLimits = { timeMs: 300_000, memoryKb: 4096 * 1024, diskBytes: 1024 * MB };

export function buildLimitsOf(language: Language): BuildLimits {
  return {
    timeMs: 20_000 + 5000 * language.buildCost,
    memoryKb: 2048 * 1024,
    diskBytes: 256 * MB,
    ...language.buildLimits,
  };
}

/** A build that failed in a way that another try, or another machine, might not. It is never cached. */
export class UnsteadyCompileError extends CompileError {}

/** What all builds of one judge have in common. */
export interface BuildServices {
  cache: Cache;
  slots: Slots;
  policies: Policies;
  /** Shared folders that are being made: the cache has the rest. */
  shared: Map<string, Promise<SealedFolder>>;
}

function brokenLimit({ stopped, signal, exitCode }: Facts, log: string, limits: BuildLimits): CompileError | undefined {
  // Where a compiler's helper hit the size limit, only the compiler's message tells.
  const fileTooLarge = signal === 'SIGXFSZ' || (exitCode !== 0 && /File size limit exceeded|SIGXFSZ/.test(log));
  const cause = 'the build was stopped: it';
  if (stopped === 'disk' || stopped === 'files' || fileTooLarge)
    return new CompileError(`${cause} wrote more than ${formatBytes(limits.diskBytes)}`);
  if (stopped === 'memory')
    return new CompileError(`${cause} used more than ${formatMemory(limits.memoryKb)} of memory`);
  if (stopped === 'tasks') return new CompileError(`${cause} started more than ${BUILD_TASKS} processes and threads`);
  return stopped
    ? new UnsteadyCompileError(`${cause} took longer than its time limit of ${formatTime(limits.timeMs)}`)
    : undefined;
}

export class BuildFolder implements BuildContext {
  readonly toolchain: Installed;
  flags: string[];
  readonly dir: string;
  /** The shared folders that this build, and that the program it makes, may read. */
  private readonly sharedWithBuild: SealedFolder[] = [];
  readonly sharedWithRuns: SealedFolder[] = [];
  /** What the judge itself has put here, and so can miss. */
  private readonly written = new Set<string>();
  private readonly services: BuildServices;
  private readonly language: Language;
  private readonly limits: BuildLimits;

  constructor(services: BuildServices, language: Language, toolchain: Installed, limits: BuildLimits) {
    this.services = services;
    this.language = language;
    this.toolchain = toolchain;
    this.flags = language.flags;
    this.limits = limits;
    this.dir = services.cache.scratchFolder();
    mkdirSync(join(this.dir, TEMPORARY), { recursive: true });
    this.write(FILE_LIST, '');
  }

  private launchOf(argv: string[], { env }: CommandOptions): Launch {
    const { timeMs, memoryKb, diskBytes } = this.limits;
    const temporary = join(this.dir, TEMPORARY);
    return {
      argv,
      env: {
        PATH: `${dirname(argv[0])}:/usr/local/bin:/usr/bin:/bin`,
        HOME: temporary,
        TMPDIR: temporary,
        LANG: 'C.UTF-8',
        ...env,
      },
      cwd: this.dir,
      limits: { cpuMs: timeMs, wallMs: wallLimitMs(timeMs), memoryKb, outputBytes: diskBytes, tasks: BUILD_TASKS },
      streams: [NOTHING, LOG, MERGED],
      policy: this.services.policies.for('build', this.language, this.toolchain, this.sharedWithBuild),
      processes: true,
      compiler: true,
      writable: { dir: this.dir, maxBytes: diskBytes },
    };
  }

  async attempt(argv: string[], options: CommandOptions = {}): Promise<{ ok: boolean; log: string }> {
    const { value: facts } = await withRepeats(this.services.slots, this.limits.timeMs, async (runner) => {
      const [ran] = await runner.run([this.launchOf(argv, options)]);
      return { facts: ran, timedOut: ran.stopped === 'wall', value: ran };
    });
    const log = readAll(facts.streams[1]).toString().replaceAll(`${this.dir}/`, '');
    const broken = brokenLimit(facts, log, this.limits);
    if (broken) throw broken;
    if (facts.exitCode === 0) return { ok: true, log };
    if (facts.signal === 'SIGKILL')
      throw new JudgeError('the compiler was killed from outside; the machine may be out of memory');
    const { bavail, bsize } = statfsSync(this.dir);
    if (/No space left/i.test(log) && bavail * bsize < NEARLY_FULL_BYTES)
      throw new JudgeError('the disk that holds the cache is full');
    if (/Killed|Cannot allocate memory|temporarily unavailable|No space left|quota exceeded/.test(log))
      throw new UnsteadyCompileError(log);
    return { ok: false, log: log.trim() || `the compiler ended with ${facts.signal ?? `exit code ${facts.exitCode}`}` };
  }

  async run(argv: string[], options?: CommandOptions): Promise<string> {
    const { ok, log } = await this.attempt(argv, options);
    if (!ok) throw new CompileError(log);
    return log;
  }

  /** An uncontained build could have left links, so none is followed. */
  private pathOf(name: string): string {
    const path = join(this.dir, name);
    if (realPath(dirname(path)) !== dirname(path) || !path.startsWith(`${this.dir}/`)) {
      throw new CompileError(`${name} leads out of the build’s folder`);
    }
    return path;
  }

  read(name: string): Buffer {
    try {
      return readRegularFile(this.pathOf(name), this.limits.diskBytes, false);
    } catch (error) {
      throw new CompileError(`the build did not make ${name}: ${causeOf(error)}`);
    }
  }

  write(name: string, data: string | Buffer): void {
    this.remove(name);
    mkdirSync(dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), data, { flag: 'wx' });
    this.written.add(name);
  }

  remove(name: string): void {
    if (this.written.delete(name) && !existsSync(this.pathOf(name))) throw new CacheLoss();
    if (isFolder(this.pathOf(name)))
      for (const inside of this.written) if (inside.startsWith(`${name}/`)) this.written.delete(inside);
    rmSync(this.pathOf(name), { recursive: true, force: true });
  }

  private entriesUnder(folder: string): { name: string; entry: Dirent }[] {
    return readdirSync(join(this.dir, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = join(folder, entry.name);
      return entry.isDirectory() ? this.entriesUnder(name) : [{ name, entry }];
    });
  }

  list(folder: string): string[] {
    const entries = isFolder(join(this.dir, folder)) ? this.entriesUnder(folder) : [];
    return entries
      .filter(({ entry }) => entry.isFile())
      .map(({ name }) => name)
      .sort(naturalOrder);
  }

  /** Makes what was built executable and read-only, and refuses anything but files and folders. */
  private seal(): void {
    this.remove(TEMPORARY);
    const entries = this.entriesUnder('.');
    this.write(FILE_LIST, JSON.stringify(entries.map(({ name }) => name)));
    for (const { name, entry } of entries) {
      if (!entry.isFile()) throw new CompileError(`the build made ${name}, which is not an ordinary file`);
      chmodSync(join(this.dir, name), 0o555);
    }
  }

  private assertIntact(): void {
    const hasOwn = [...this.written, TEMPORARY].every((name) => existsSync(join(this.dir, name)));
    if (!hasOwn || !this.sharedWithBuild.every((folder) => folder.isIntact())) throw new CacheLoss();
  }

  /** Fills this folder and moves it into the cache. Neither success nor failure counts if files vanished meanwhile. */
  async publish(section: CacheSection, key: string, fill: () => Promise<void>): Promise<SealedFolder> {
    try {
      await fill().finally(() => this.assertIntact());
      this.seal();
      return new SealedFolder(this.services.cache.publish(this.dir, section, key));
    } finally {
      rmSync(this.dir, { recursive: true, force: true });
    }
  }

  async shared(inputs: unknown, make: (context: BuildContext) => Promise<void>, forRuns = false): Promise<string> {
    const key = hashOf(this.toolchain.fingerprint, this.flags, inputs);
    const { cache, shared } = this.services;
    const folder =
      SealedFolder.find(cache.path('shared', key)) ??
      (await memo(shared, key, () => this.makeShared(key, make).finally(() => shared.delete(key))));
    this.sharedWithBuild.push(folder);
    if (forRuns) this.sharedWithRuns.push(folder);
    return folder.dir;
  }

  private async makeShared(key: string, make: (context: BuildContext) => Promise<void>): Promise<SealedFolder> {
    const folder = new BuildFolder(this.services, this.language, this.toolchain, SHARED_LIMITS);
    folder.flags = this.flags;
    folder.sharedWithBuild.push(...this.sharedWithBuild);
    try {
      return await folder.publish('shared', key, () => make(folder));
    } catch (error) {
      throw error instanceof CompileError
        ? new JudgeError(`${this.language.name} could not be set up: ${error.message}`)
        : error;
    }
  }
}
