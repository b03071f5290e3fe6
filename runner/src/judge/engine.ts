import { homedir } from 'node:os';
import type { Languages } from '../languages/languages.ts';
import type { SandboxStatus } from '../model/report.ts';
import type { SandboxMode } from '../model/sandbox-mode.ts';
import { Hosts } from '../modules/hosts.ts';
import { Policies } from '../programs/policies.ts';
import { Programs } from '../programs/programs.ts';
import type { Services } from '../programs/services.ts';
import { defaultJobs } from '../sandbox/default-jobs.ts';
import { openSandbox } from '../sandbox/sandbox.ts';
import { Slots } from '../sandbox/slots.ts';
import type { Cache } from '../storage/cache.ts';

export interface EngineOptions {
  languages: Languages;
  sandbox: SandboxMode;
  jobs?: number;
  /** Files and folders that no submission may read, even inside one that a toolchain needs. */
  hidden: string[];
  /** Whether root may make up for a missing Landlock with other users and file permissions. */
  userFallback?: boolean;
}

/** Everything that judging needs, open. */
export interface Engine extends Services {
  sandbox: SandboxStatus;
  /** Ends every process that it started. The cache stays open. */
  close(): Promise<void>;
}

export async function openEngine(
  usualCache: Cache,
  { languages, sandbox: mode, jobs, hidden, userFallback }: EngineOptions,
): Promise<Engine> {
  const sandbox = await openSandbox(usualCache, mode, userFallback ? hidden : undefined);
  const cache = sandbox.users?.cache ?? usualCache;
  const slots = new Slots(sandbox, jobs ?? defaultJobs());
  const hosts = new Hosts(cache);
  const policies = new Policies([homedir(), cache.root, ...hidden]);
  const programs = new Programs({ cache, slots, policies, shared: new Map() }, languages, sandbox.status);
  const close = async (): Promise<void> => {
    await Promise.all([slots.close(), hosts.close()]);
    sandbox.users?.close();
  };
  return { cache, slots, hosts, languages, programs, sandbox: sandbox.status, close };
}
