import type { Language, Toolchain } from '../languages/language.ts';
import { BUILD_PATHS, grantsFor, OWN_PROCESS, RUN_PATHS } from '../sandbox/grants.ts';
import type { Policy } from '../sandbox/launch.ts';
import { realPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import type { SealedFolder } from '../storage/sealed.ts';

/** What each language's builds and runs may reach: its toolchain, and nothing that is hidden. */
export class Policies {
  private readonly hidden: string[];
  private readonly made = new Map<string, Policy>();

  constructor(hidden: string[]) {
    this.hidden = [...new Set(hidden.map(realPath))];
  }

  /** `own` are folders of the cache that belong to this program. For a run, its build's is the first. */
  for(step: 'build' | 'run', language: Language, toolchain: Toolchain, own: SealedFolder[]): Policy {
    const common = memo(this.made, `${step} ${language.id}`, (): Policy => {
      const system = step === 'build' ? [...BUILD_PATHS, ...toolchain.buildPaths, OWN_PROCESS] : RUN_PATHS;
      const read = grantsFor([...system, ...toolchain.runPaths], this.hidden);
      const list = (toolchain.listPaths ?? []).map(realPath).filter((path) => !this.hidden.includes(path));
      const split = (folder: string): boolean => this.hidden.some((secret) => secret.startsWith(`${folder}/`));
      const socketPairs = step === 'build' || language.socketPairs === true;
      const { libraryDescriptors } = toolchain;
      return { read, list: list.filter(split), socketPairs, executes: language.executes, libraryDescriptors };
    });
    const folders = own.map(({ dir }) => dir);
    return { ...common, read: [...common.read, ...folders], own: step === 'run' ? folders[0] : undefined };
  }
}
