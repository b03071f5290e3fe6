import { InputError, JudgeError, Refusal } from '../model/errors.ts';
import type { SandboxStatus } from '../model/report.ts';
import type { SandboxMode } from '../model/sandbox-mode.ts';
import type { Cache } from '../storage/cache.ts';
import { supervisorBinary } from './compile-supervisor.ts';
import type { Runner } from './launch.ts';
import type { Mechanisms } from './protocol.ts';
import { portableStatus, refusal, supervisedStatus, withUnprivilegedUser } from './status.ts';
import { SupervisedRunner, Supervisor } from './supervised.ts';
import type { UnprivilegedUsers } from './unprivileged.ts';

export interface Sandbox {
  status: SandboxStatus;
  /** One is made at once; the rest as job slots need them. */
  firstRunner: Runner;
  newRunner(): Runner;
  /** Set where programs run as other users. Their cache must then be the one in use. */
  users?: UnprivilegedUsers;
}

/** UMPIRE_MAX_LANDLOCK shows how an older kernel would behave. Reports give the version in force. */
function usable(offered: Mechanisms, mode: SandboxMode): Mechanisms {
  if (mode === 'off') return { landlock: 0, seccomp: false };
  const cap = Number.parseInt(process.env.UMPIRE_MAX_LANDLOCK ?? '', 10);
  return cap >= 0 ? { ...offered, landlock: Math.min(offered.landlock, cap) } : offered;
}

async function unprivileged(used: Mechanisms, hidden: string[]): Promise<Sandbox> {
  const users = new (await import('./unprivileged.ts')).UnprivilegedUsers(hidden);
  const newRunner = (): Runner => users.around(new SupervisedRunner(used, users.cache));
  return { status: withUnprivilegedUser(supervisedStatus(used, false)), firstRunner: newRunner(), newRunner, users };
}

async function supervised(cache: Cache, mode: SandboxMode, mayClose?: string[]): Promise<Sandbox> {
  if (process.platform !== 'linux') throw new JudgeError(`the supervisor needs Linux, and this is ${process.platform}`);
  const first = new Supervisor(await cache.retryOnLoss(() => supervisorBinary(cache)));
  const used = usable(await first.greeting, mode);
  if (mayClose && used.landlock <= 0 && mode !== 'off' && process.getuid?.() === 0) {
    await first.close();
    return unprivileged(used, [cache.root, ...mayClose]);
  }
  return {
    status: supervisedStatus(used, mode === 'off'),
    firstRunner: new SupervisedRunner(used, cache, first),
    newRunner: () => new SupervisedRunner(used, cache),
  };
}

/** Given `mayClose`, root makes up for a missing Landlock: it closes those paths to other users, and runs programs as them. */
export async function openSandbox(cache: Cache, mode: SandboxMode, mayClose?: string[]): Promise<Sandbox> {
  if (process.platform === 'win32') throw new InputError('Umpire does not run on Windows itself: run it in WSL 2.');
  const sandbox = await supervised(cache, mode, mayClose).catch(async (error: unknown): Promise<Sandbox> => {
    if (!(error instanceof JudgeError)) throw error;
    const { DirectRunner } = await import('./direct.ts');
    const newRunner = (): Runner => new DirectRunner(cache);
    return { status: portableStatus(error.message), firstRunner: newRunner(), newRunner };
  });
  if (mode !== 'required' || sandbox.status.contained || sandbox.users) return sandbox;
  await sandbox.firstRunner.close();
  throw new Refusal(refusal(sandbox.status));
}
