import type { Allowance } from '../model/limits.ts';

/** The allowances that students know from online judges. */
export const GO_ALLOWANCE: Allowance = { timeFactor: 1, extraTimeMs: 2000, memoryFactor: 1, extraMemoryMb: 512 };
export const MANAGED_ALLOWANCE: Allowance = { timeFactor: 2, extraTimeMs: 1000, memoryFactor: 2, extraMemoryMb: 16 };

export function scriptAllowance(extraMemoryMb: number): Allowance {
  return { timeFactor: 3, extraTimeMs: 2000, memoryFactor: 2, extraMemoryMb };
}
