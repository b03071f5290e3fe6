/** A second thread that ends the host when a module overruns or the judge has gone, even in an endless loop. */
import { existsSync, readFileSync, writeSync } from 'node:fs';
import { Worker, workerData } from 'node:worker_threads';
import { formatMemory, formatTime } from '../model/units.ts';
import { type Budget, OVER_BUDGET } from '../modules/tasks.ts';

const POLL_MS = 50;
const SCHEDULER_FIGURES = '/proc/self/schedstat';

/** Places in the memory that the two threads share. */
const [CALLS, CPU_MS, WALL_MS, MEMORY_KB] = [0, 1, 2, 3];

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A clock that stands still while the module's thread waits for a core, where the kernel accounts for that. */
function wallMs(): number {
  const waitedNs = existsSync(SCHEDULER_FIGURES) ? Number(readFileSync(SCHEDULER_FIGURES, 'latin1').split(' ')[1]) : 0;
  return performance.now() - waitedNs / 1e6;
}

/** Gives the function that starts watching a call, or with no budget stops. */
export function startWatchdog(script: string): (budget: Budget | undefined) => void {
  const shared = new Int32Array(new SharedArrayBuffer(16));
  new Worker(script, { workerData: { shared, judge: process.ppid }, execArgv: [] }).unref();
  return (budget) => {
    Atomics.store(shared, CPU_MS, 0);
    if (!budget) return;
    Atomics.add(shared, CALLS, 1);
    Atomics.store(shared, WALL_MS, budget.wallMs);
    Atomics.store(shared, MEMORY_KB, budget.memoryKb);
    Atomics.store(shared, CPU_MS, budget.cpuMs);
  };
}

function die(reason: string): void {
  try {
    writeSync(2, `\n${OVER_BUDGET}${reason}\n`);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

export function runWatchdog(): void {
  const { shared, judge } = workerData as { shared: Int32Array; judge: number };
  let seen = { call: 0, cpuMs: 0, wallMs: 0 };
  setInterval(() => {
    if (process.ppid !== judge) die('lost its judge');
    const [cpuLimit, wallLimit, memoryLimit, call] = [CPU_MS, WALL_MS, MEMORY_KB, CALLS].map((at) =>
      Atomics.load(shared, at),
    );
    if (call !== seen.call) seen = { call, cpuMs: cpuMs(), wallMs: wallMs() };
    if (cpuLimit === 0) return;
    if (cpuMs() - seen.cpuMs > cpuLimit)
      die(`did not finish within ${formatTime(cpuLimit)} of CPU time (limits.tools)`);
    if (wallMs() - seen.wallMs > wallLimit) die(`did not finish within ${formatTime(wallLimit)} (limits.tools)`);
    if (process.memoryUsage.rss() / 1024 > memoryLimit) die(`used more than ${formatMemory(memoryLimit)} of memory`);
  }, POLL_MS);
}
