import { expect, test } from 'vitest';
import { containerLimits, defaultJobs } from '../../src/sandbox/default-jobs.ts';

const limitsIn = (files) => containerLimits((path) => files[path] ?? '');

test('the tightest limit on a control group or its parents counts, in version 2 and version 1', () => {
  const second = {
    '/proc/self/cgroup': '0::/a/b\n',
    '/sys/fs/cgroup/a/b/cpu.max': 'max 100000\n',
    '/sys/fs/cgroup/a/cpu.max': '150000 100000\n',
    '/sys/fs/cgroup/a/b/memory.max': '1000\n',
    '/sys/fs/cgroup/a/memory.max': 'max\n',
  };
  const first = {
    '/proc/self/cgroup': '3:cpu,cpuacct:/\n2:memory:/\n',
    '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n',
    '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    '/sys/fs/cgroup/memory/memory.limit_in_bytes': '2000\n',
  };
  expect([limitsIn(second), limitsIn(first)]).toEqual([
    { cores: 1.5, bytes: 1000 },
    { cores: Infinity, bytes: 2000 },
  ]);
});

test('either limit brings the jobs down, but never to none', () => {
  expect([defaultJobs({ cores: 1.5, bytes: Infinity }), defaultJobs({ cores: Infinity, bytes: 1000 })]).toEqual([1, 1]);
});
