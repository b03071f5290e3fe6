import { rethrowAt } from '../../model/errors.ts';
import { usedTimeMs } from '../../model/report.ts';
import { discardAll } from '../../storage/data.ts';
import type { FailingCase, StressRun, StressRunner } from './runner.ts';
import type { Schedule } from './schedule.ts';

export interface Budget {
  runs?: number;
  seconds?: number;
}

/** A figure of the run that came nearest to its limit. */
export interface Peak {
  used: number;
  limit: number;
}

export interface Progress {
  runs: number;
  /** Runs whose output had no answer to be compared with. */
  uncompared: number;
  timeMs?: Peak;
  memoryKb?: Peak;
  /** The size of the failing input, while it is being shrunk. */
  smallestBytes?: number;
}

const DEFAULT_SECONDS = 10;

function higher(peak: Peak | undefined, used: number | null, limit: number): Peak | undefined {
  return used === null || (peak && peak.used / peak.limit >= used / limit) ? peak : { used, limit };
}

function count(progress: Progress, { outcome, limits, compared }: StressRun): void {
  progress.runs++;
  if (!compared) progress.uncompared++;
  progress.timeMs = higher(progress.timeMs, usedTimeMs(outcome), limits.timeMs);
  progress.memoryKb = higher(progress.memoryKb, outcome.memoryKb, limits.memoryKb);
}

/** Tries cases on all cores, and gives the failure that a serial run would have met first. */
export async function search(
  stressRunner: StressRunner,
  schedule: Schedule,
  { runs, seconds }: Budget,
  workers: number,
  progress: Progress,
): Promise<FailingCase | undefined> {
  const started = performance.now();
  const isOver = (run: number): boolean => {
    const elapsed = (performance.now() - started) / 1000;
    if (runs === undefined && seconds === undefined) return elapsed >= DEFAULT_SECONDS && run >= schedule.fullPassRuns;
    return run >= (runs ?? Infinity) || (run > 0 && elapsed >= (seconds ?? Infinity));
  };
  const tryRun = async (run: number): Promise<FailingCase | undefined> => {
    const draft = schedule.draft(run);
    const blame = rethrowAt(`run ${run + 1} (generator seed ${draft.seed})`);
    const { given: made } = await stressRunner.generate(draft).catch(blame);
    const tried = await stressRunner
      .judge(draft, made)
      .catch(blame)
      .finally(() => discardAll(made));
    count(progress, tried);
    return tried.failure;
  };

  const endings = new Map<number, Promise<FailingCase | undefined>>();
  let next = 0;
  const work = async (): Promise<void> => {
    while (endings.size === 0 && !isOver(next)) {
      const run = next++;
      const trying = tryRun(run);
      if (await trying.catch(() => true)) endings.set(run, trying);
    }
  };
  await Promise.all(Array.from({ length: workers }, work));
  if (endings.size === 0) return undefined;
  progress.runs = Math.min(...endings.keys()) + 1;
  return endings.get(progress.runs - 1);
}
