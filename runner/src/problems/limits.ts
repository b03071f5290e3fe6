/** The `limits` of problem.yaml. */
import * as z from 'zod';
import { DEFAULT_LIMITS, type Limits, MB } from '../model/limits.ts';
import type { Rules } from '../model/problem.ts';
import { MEASURING_MS } from '../model/time-limit.ts';
import { bytes, expecting, flag, mapping, milliseconds, numberWithin } from './fields.ts';

const DEFAULT_TOOL_LIMITS: Limits = { ...DEFAULT_LIMITS, timeMs: 10_000, memoryKb: 2048 * 1024, outputBytes: 512 * MB };

const runLimits = {
  time: milliseconds().optional().describe('CPU time, such as 2s or 500ms. Default: 2s.'),
  memory: bytes(MB, 64).optional().describe('Peak memory; MB means 2^20 bytes. Default: 256MB.'),
  output: bytes(1, 1).optional().describe('Bytes printed on standard output. Default: 64MB.'),
  disk: bytes(1, 16).optional().describe('What a run may write in its working folder. Default: 64MB.'),
};

export const groupLimitsSchema = mapping(runLimits);

export const limitsSchema = mapping({
  ...runLimits,
  time: z
    .union([z.literal('auto'), milliseconds()], expecting('a time such as 2s or 500ms, up to 5min, or auto'))
    .optional()
    .describe('CPU time, such as 2s or 500ms; or auto, for a limit from the right solutions’ times. Default: 2s.'),
  timeFactor: numberWithin(1, 1000)
    .optional()
    .describe('The limit is at least this many times the slowest right solution’s time. Default: 3 with auto, else 2.'),
  timeStep: milliseconds().optional().describe('An automatic limit is rounded up to a multiple of this. Default: 1s.'),
  slowFactor: numberWithin(1, 1000)
    .optional()
    .describe('verify wants a solution that is too slow to take this many times the limit. Default: 2.'),
  allowances: flag.optional().describe('Give slower languages extra time and memory.'),
  tools: milliseconds()
    .optional()
    .describe('CPU time a case for the generator, validator, checker and interactor. Default: 10s.'),
});

type LimitSettings = z.output<typeof groupLimitsSchema>;

export function mergeLimits(base: Limits, given: LimitSettings = {}): Limits {
  return {
    timeMs: given.time ?? base.timeMs,
    memoryKb: given.memory === undefined ? base.memoryKb : Math.round(given.memory / 1024),
    outputBytes: given.output ?? base.outputBytes,
    diskBytes: given.disk ?? base.diskBytes,
    ...(base.auto && given.time === undefined && { auto: true }),
  };
}

export function readLimits(
  given: z.output<typeof limitsSchema> = {},
): Pick<Rules, 'limits' | 'toolLimits' | 'timeRule' | 'allowances'> {
  const { time, timeFactor, timeStep = 1000, slowFactor = 2 } = given;
  const isAuto = time === 'auto';
  const base: Limits = isAuto ? { ...DEFAULT_LIMITS, timeMs: MEASURING_MS, auto: true } : DEFAULT_LIMITS;
  return {
    limits: mergeLimits(base, { ...given, time: isAuto ? undefined : time }),
    timeRule: { factor: timeFactor ?? (isAuto ? 3 : 2), stepMs: timeStep, slowFactor },
    toolLimits: mergeLimits(DEFAULT_TOOL_LIMITS, { time: given.tools }),
    allowances: given.allowances ?? false,
  };
}
