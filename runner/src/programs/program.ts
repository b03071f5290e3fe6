import { homedir } from 'node:os';
import type { Artifact, Harness, Language, SanitizerFinding, Toolchain } from '../languages/language.ts';
import { JudgeError } from '../model/errors.ts';
import { type Limits, TOOLCHAIN_LIMITS, wallLimitMs } from '../model/limits.ts';
import { OWN_MAPPINGS } from '../sandbox/grants.ts';
import {
  type Facts,
  type Launch,
  LOG,
  NOTHING,
  OUTPUT,
  type Policy,
  type Runner,
  type Stream,
  type Writable,
} from '../sandbox/launch.ts';
import type { Cache } from '../storage/cache.ts';
import { type Data, discard, excerpt, readAll } from '../storage/data.ts';
import type { Built } from './build.ts';
import { GRACE } from './repeats.ts';

export const SOLUTION_THREADS = 128;
const TOOL_TASKS = 1024;

/** What would otherwise differ between runs or machines. Every language gets it, since a custom one may use any runtime. */
const REPEATABLE = { TZ: 'UTC', PYTHONHASHSEED: '0', PERL_HASH_SEED: '0', SWIFT_DETERMINISTIC_HASHING: '1' };

/** A problem's own generator, checker or interactor is trusted, but runs under limits. */
export function toolLaunch(
  argv: string[],
  cwd: string,
  { timeMs, memoryKb, outputBytes }: Limits,
  streams: Stream[],
): Launch {
  const env = { HOME: homedir(), LANG: 'C.UTF-8', PATH: process.env.PATH ?? '' };
  const limits = { cpuMs: timeMs, wallMs: wallLimitMs(timeMs), memoryKb, outputBytes, tasks: TOOL_TASKS };
  return { argv, env, cwd, limits, streams, processes: true };
}

export interface RunOptions {
  arguments?: string[];
  /** Where it starts, and may write. Without one it starts in its own folder, and writes nothing. */
  folder?: { dir: string; writable: Writable };
}

export interface RunFacts extends Facts {
  finding?: SanitizerFinding;
}

/** A built program, ready to be launched any number of times. */
export class Program {
  readonly language: Language;
  /** Whether a read-only file is safe from it. */
  readonly isContained: boolean;
  readonly isSanitized: boolean;
  private readonly startsProcesses: boolean;
  private readonly toolchain: Toolchain;
  private readonly built: Built;
  private readonly policy: Policy;
  private readonly cache: Cache;

  constructor(
    language: Language,
    toolchain: Toolchain,
    built: Built,
    policy: Policy,
    isContained: boolean,
    cache: Cache,
    { sanitize: isSanitized = false, processes = false }: Harness = {},
  ) {
    this.isSanitized = isSanitized;
    this.startsProcesses = processes;
    this.isContained = isContained;
    this.cache = cache;
    this.language = language;
    this.toolchain = toolchain;
    this.built = built;
    this.policy = isSanitized ? { ...policy, read: [...policy.read, OWN_MAPPINGS] } : policy;
  }

  get artifact(): Artifact {
    return this.built.artifact;
  }

  get leftOut(): string[] {
    return this.built.leftOut;
  }

  /** Its own data files, by the names that it opens them with. */
  get dataFiles(): Record<string, Data> {
    return this.built.data;
  }

  /** Contained, and with no way to start a process unless its problem allows that. */
  asSolution(
    { timeMs, memoryKb, outputBytes }: Limits,
    streams: Stream[],
    { arguments: words = [], folder }: RunOptions = {},
  ): Launch {
    const { dir, artifact, start, folders } = this.built;
    for (const built of folders) this.cache.relyOn(built);
    const cwd = folder?.dir ?? start;
    const places: Record<string, string> = folder ? { HOME: cwd, TMPDIR: cwd } : { HOME: dir };
    const { argv, env } = this.language.launch({
      toolchain: this.toolchain,
      dir,
      cwd,
      artifact,
      memoryMb: Math.floor(memoryKb / 1024),
    });
    return {
      argv: [...argv, ...words],
      env: { ...places, LANG: 'C.UTF-8', PATH: '/usr/bin:/bin', ONLINE_JUDGE: '1', ...REPEATABLE, ...env },
      cwd,
      limits: { cpuMs: timeMs * GRACE, wallMs: wallLimitMs(timeMs), memoryKb, outputBytes, tasks: SOLUTION_THREADS },
      streams,
      policy: this.policy,
      processes: this.startsProcesses,
      writable: folder?.writable,
    };
  }

  asTool(limits: Limits, streams: Stream[], words: string[], dir?: string): Launch {
    const folder = dir ? { dir, writable: { dir, maxBytes: limits.diskBytes } } : undefined;
    const { argv, cwd, env } = this.asSolution(limits, streams, { arguments: words, folder });
    return { ...toolLaunch(argv, cwd, limits, streams), env };
  }

  async run(runner: Runner, launch: Launch): Promise<RunFacts> {
    return this.withFinding(runner, (await runner.run([launch]))[0]);
  }

  /** Takes a sanitizer's report out of a run's standard error, and adds what it says. */
  async withFinding(runner: Runner, facts: Facts): Promise<RunFacts> {
    const { sanitizer } = this.language;
    if (!sanitizer || !this.isSanitized || facts.signal === null) return facts;
    const launch = this.asSolution(TOOLCHAIN_LIMITS, [NOTHING, OUTPUT, LOG]);
    const ask = async (argv: string[]): Promise<string> => {
      const policy = { ...this.policy, read: [...this.policy.read, argv[0]] };
      const [{ exitCode, streams }] = await runner.run([{ ...launch, argv, policy }]);
      const output = readAll(streams[1]).toString();
      discard(streams[1]);
      if (exitCode !== 0) throw new JudgeError(`${argv[0]} failed: ${excerpt(streams[2])}`.trim());
      return output;
    };
    const run = { toolchain: this.toolchain, artifact: this.built.artifact, executable: launch.argv[0], ask };
    const finding = await sanitizer.read(readAll(facts.streams[2]).toString(), run);
    return finding ? { ...facts, finding, streams: facts.streams.with(2, Buffer.from(finding.printed)) } : facts;
  }

  /** What it printed, with its files under the names that their author gave them. */
  inOwnTerms(printed: string): string {
    return printed.replaceAll(`file://${this.built.dir}/`, '').replaceAll(`${this.built.dir}/`, '');
  }
}
