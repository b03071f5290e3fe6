import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, JOBS, ROOT, shownMs, weigh, workspace } from './harness.ts';

/** The CPU time of all the children that this process has waited for. */
function childrenCpuMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

export async function exampleClass(): Promise<Figure[]> {
  const dir = workspace({});
  const before = childrenCpuMs();
  const { ms, megabytes } = await weigh(ROOT, ['grade', '--out', dir], join(dir, 'cache'));
  const busy = (100 * (childrenCpuMs() - before)) / (ms * Number(JOBS));
  return [
    {
      name: 'Example class, judge’s memory',
      value: megabytes,
      unit: ' MB',
      atMost: 250,
      detail: `${shownMs(ms)} from an empty cache`,
    },
    { name: 'Example class, cores in use', value: busy, unit: '%', atLeast: 90 },
  ];
}
