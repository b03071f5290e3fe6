import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { dirname } from 'node:path';

/** A compiler or a solution with allowances commonly takes this much. */
const BYTES_A_JOB = 768 * 2 ** 20;

type Read = (path: string) => string;

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function withParents(path: string): string[] {
  return path === '/' || path === '.' ? [''] : [path, ...withParents(dirname(path))];
}

/** The tightest CPU and memory limits on this process's control groups, version 1 or 2. */
export function containerLimits(read: Read = readOrEmpty): { cores: number; bytes: number } {
  const cores = [Infinity];
  const bytes = [Infinity];
  for (const [, controllers, group] of read('/proc/self/cgroup').matchAll(/^\d+:([^:]*):(\/.*)$/gm)) {
    const names = controllers.split(',');
    for (const path of withParents(group)) {
      if (controllers === '') {
        const [quota, period] = read(`/sys/fs/cgroup${path}/cpu.max`).split(' ').map(Number);
        cores.push(quota / period);
        bytes.push(Number(read(`/sys/fs/cgroup${path}/memory.max`)));
      } else if (names.includes('cpu')) {
        const base = `/sys/fs/cgroup/cpu${path}/cpu.cfs`;
        cores.push(Number(read(`${base}_quota_us`)) / Number(read(`${base}_period_us`)));
      } else if (names.includes('memory')) {
        bytes.push(Number(read(`/sys/fs/cgroup/memory${path}/memory.limit_in_bytes`)));
      }
    }
  }
  const tightest = (limits: number[]): number => Math.min(...limits.filter((limit) => limit > 0));
  return { cores: tightest(cores), bytes: tightest(bytes) };
}

/** The cores that this process may use, or fewer where memory would not go round. */
export function defaultJobs(limits: { cores: number; bytes: number } = containerLimits()): number {
  const byMemory = Math.min(limits.bytes, totalmem()) / BYTES_A_JOB;
  return Math.max(1, Math.floor(Math.min(availableParallelism(), limits.cores, byMemory)));
}
