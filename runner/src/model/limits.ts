export interface Limits {
  /** CPU time, summed over threads. */
  timeMs: number;
  memoryKb: number;
  outputBytes: number;
  /** What a run may add to its working folder, if it has one. */
  diskBytes: number;
  /** Set while `timeMs` only stands in for a limit that is to come from the right solutions' times. */
  auto?: true;
}

/** What a slower language gets on top of a problem's limits: limit × factor + extra. */
export interface Allowance {
  timeFactor: number;
  extraTimeMs: number;
  memoryFactor: number;
  extraMemoryMb: number;
}

export const MB = 2 ** 20;
export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryKb: 256 * 1024, outputBytes: 64 * MB, diskBytes: 64 * MB };
/** For a small job that a toolchain does for the judge, such as its self-test. */
export const TOOLCHAIN_LIMITS: Limits = { ...DEFAULT_LIMITS, timeMs: 30_000, memoryKb: 1024 * 1024 };
export const NO_ALLOWANCE: Allowance = { timeFactor: 1, extraTimeMs: 0, memoryFactor: 1, extraMemoryMb: 0 };

export function withAllowance(limits: Limits, allowance: Allowance): Limits {
  return {
    ...limits,
    timeMs: Math.round(limits.timeMs * allowance.timeFactor + allowance.extraTimeMs),
    memoryKb: Math.round(limits.memoryKb * allowance.memoryFactor + allowance.extraMemoryMb * 1024),
  };
}

/** How long a program may take by the clock, which is what stops one that sleeps or blocks. */
export function wallLimitMs(timeMs: number): number {
  return 2 * timeMs + 1000;
}
