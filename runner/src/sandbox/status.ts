import { constants } from 'node:os';
import type { MissingProtection, SandboxStatus } from '../model/report.ts';
import type { Mechanisms } from './protocol.ts';

const LIMITS = 'resource-limits';
const UNPRIVILEGED = 'unprivileged-user';
const IN_A_CONTAINER = 'run Umpire in a Linux container';

function missingLandlock(negatedErrno: number): MissingProtection {
  const name = 'landlock';
  if (-negatedErrno === constants.errno.EOPNOTSUPP) {
    return {
      name,
      why: 'the kernel has Landlock, but it is switched off',
      remedy: 'add "landlock" to the lsm= boot option',
    };
  }
  return {
    name,
    why: 'the kernel has no Landlock, or a container’s seccomp profile hides it',
    remedy: 'use Linux 5.13 or later; in Docker, version 23 or later',
  };
}

export function supervisedStatus(used: Mechanisms, switchedOff: boolean): SandboxStatus {
  const off = (name: string): MissingProtection => ({
    name,
    why: '--sandbox off was given',
    remedy: 'leave that option out',
  });
  const missing: MissingProtection[] = [];
  if (used.landlock <= 0) missing.push(switchedOff ? off('landlock') : missingLandlock(used.landlock));
  if (!used.seccomp) {
    const absent = {
      name: 'seccomp',
      why: 'the kernel has no seccomp filters',
      remedy: 'use a kernel built with CONFIG_SECCOMP_FILTER',
    };
    missing.push(switchedOff ? off('seccomp') : absent);
  }
  return {
    contained: missing.length === 0,
    protections: ['landlock', 'seccomp', LIMITS].filter((name) => !missing.some((entry) => entry.name === name)),
    landlockVersion: used.landlock > 0 ? used.landlock : null,
    missing,
  };
}

export function withUnprivilegedUser(status: SandboxStatus): SandboxStatus {
  return { ...status, protections: [...status.protections, UNPRIVILEGED] };
}

/** `cause` is why the supervisor cannot run. */
export function portableStatus(cause: string): SandboxStatus {
  const remedy =
    process.platform === 'linux' ? 'install a C compiler (on Debian: apt install gcc libc6-dev)' : IN_A_CONTAINER;
  const missing = ['landlock', 'seccomp', LIMITS].map((name) => ({ name, why: cause, remedy }));
  return { contained: false, protections: [], landlockVersion: null, missing };
}

function causesOf(missing: MissingProtection[]): string {
  return [...new Set(missing.map(({ why, remedy }) => `${why} (${remedy})`))].join('; ');
}

/** One sentence for every report. */
export function describeSandbox({ contained, protections, missing }: SandboxStatus): string {
  if (contained) return `Contained by ${protections.join(', ')}.`;
  const unenforced = protections.includes(LIMITS)
    ? ''
    : ' CPU time and memory limits were not enforced, only wall time and output.';
  const instead = protections.includes(UNPRIVILEGED)
    ? ' Instead, solutions and their builds run as an unprivileged user who cannot read the answers.'
    : '';
  return `Not contained, without ${missing.map(({ name }) => name).join(', ')}: ${causesOf(missing)}.${unenforced}${instead}`;
}

export function refusal({ missing }: SandboxStatus): string {
  return `submissions cannot be contained here: ${causesOf(missing)}.\nEither ${IN_A_CONTAINER}, or pass --sandbox auto for code that you trust.`;
}

/** Whether a program is held to the modes of our files, and cannot change them. */
export function protectsModes({ contained, protections }: SandboxStatus): boolean {
  return contained || protections.includes(UNPRIVILEGED);
}
