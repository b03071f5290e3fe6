import { resolve } from 'node:path';
import { type Engine, openEngine } from '../judge/engine.ts';
import { Interrupted } from '../model/errors.ts';
import { describeSandbox } from '../sandbox/status.ts';
import { commandCache } from '../storage/command-cache.ts';
import { readWorkspace, type Workspace, type WorkspaceOptions } from '../workspace/workspace.ts';
import type { EngineFlags, JudgingOptions } from './options.ts';
import { printWarning } from './output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs work that can be interrupted: a signal rejects it at once, so that whatever encloses it can clean up. */
export async function untilSignal<T>(work: () => Promise<T>): Promise<T> {
  let interrupt = (): void => {};
  const interrupted = new Promise<never>((_, reject) => {
    interrupt = () => reject(new Interrupted());
  });
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await Promise.race([work(), interrupted]);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** Notes on the workspace's problems are printed as warnings. */
export function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  return readWorkspace(options, printWarning);
}

/** Opens the engine for some work, and ends every program that it started, however the work ends. */
export async function withEngine<T>(
  workspace: Workspace,
  flags: EngineFlags & Pick<JudgingOptions, 'gradescope' | 'queue'>,
  secrets: (string | undefined)[],
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  const hidden = [workspace.root, workspace.catalog.dir, ...secrets].flatMap((path) => (path ? [resolve(path)] : []));
  let engine: Engine | undefined;
  try {
    return await untilSignal(async () => {
      engine = await openEngine(commandCache(), {
        languages: workspace.languages,
        sandbox: flags.sandbox,
        jobs: flags.jobs,
        hidden,
        // On Gradescope the kernel may lack Landlock and nobody else uses the container, so a separate user may stand
        // in.
        userFallback: flags.gradescope !== undefined && flags.queue === undefined,
      });
      if (!engine.sandbox.contained) printWarning(describeSandbox(engine.sandbox));
      return work(engine);
    });
  } finally {
    await engine?.close();
  }
}
