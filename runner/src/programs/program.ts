import type { Language, Toolchain } from '../languages/language.ts';
import { type Limits, wallLimitMs } from '../model/limits.ts';
import type { Launch, Policy, Stream } from '../sandbox/launch.ts';
import type { Built } from './build.ts';
import { GRACE } from './repeats.ts';

export const SOLUTION_THREADS = 128;
const TOOL_TASKS = 1024;

/** A built program, ready to be launched any number of times. */
export class Program {
  readonly key: string;
  readonly language: Language;
  private readonly toolchain: Toolchain;
  private readonly built: Built;
  private readonly policy: Policy;

  constructor(key: string, language: Language, toolchain: Toolchain, built: Built, policy: Policy) {
    this.key = key;
    this.language = language;
    this.toolchain = toolchain;
    this.built = built;
    this.policy = policy;
  }

  /** Contained, and with no way to start a process. */
  asSolution({ timeMs, memoryKb, outputBytes }: Limits, streams: Stream[]): Launch {
    const { dir, artifact } = this.built;
    const { argv, env } = this.language.launch({
      toolchain: this.toolchain,
      dir,
      artifact,
      memoryMb: Math.floor(memoryKb / 1024),
    });
    return {
      argv,
      env: { HOME: dir, LANG: 'C.UTF-8', PATH: '/usr/bin:/bin', ONLINE_JUDGE: '1', ...env },
      cwd: dir,
      limits: { cpuMs: timeMs * GRACE, wallMs: wallLimitMs(timeMs), memoryKb, outputBytes, tasks: SOLUTION_THREADS },
      streams,
      policy: this.policy,
      processes: false,
    };
  }

  /** As a problem's own generator, checker or interactor: trusted, but under limits. */
  asTool(limits: Limits, streams: Stream[], words: string[]): Launch {
    const launch = this.asSolution(limits, streams);
    const toolLimits = { ...launch.limits, cpuMs: limits.timeMs, tasks: TOOL_TASKS };
    return { ...launch, argv: [...launch.argv, ...words], limits: toolLimits, policy: undefined, processes: true };
  }

  /** What it printed, with its files under the names that their author gave them. */
  inOwnTerms(printed: string): string {
    return printed.replaceAll(`file://${this.built.dir}/`, '').replaceAll(`${this.built.dir}/`, '');
  }
}
