import type { Build, BuildContext, Command, Probe, Toolchain } from '../language.ts';

export const LAUNCHER = 'launcher.exe';

/** What differs between .NET and Mono. A failure to compile is thrown. */
export interface Platform {
  locate(probe: Probe): Promise<Toolchain>;
  /** Makes `LAUNCHER`. */
  compileLauncher(context: BuildContext, files: string[]): Promise<void>;
  /** `words` are options that both compilers take, and `supplied` are sources beside the solution's. */
  compile(build: Build, words: string[], supplied: string[]): Promise<void>;
  launch(toolchain: Toolchain, launcher: string, memoryMb: number): Command;
}
