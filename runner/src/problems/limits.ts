/** The `limits` of problem.yaml. */
import type * as z from 'zod';
import { DEFAULT_LIMITS, type Limits, MB } from '../model/limits.ts';
import type { Rules } from '../model/problem.ts';
import { bytes, flag, mapping, milliseconds } from './fields.ts';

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
  };
}

export function readLimits(
  given: z.output<typeof limitsSchema> = {},
): Pick<Rules, 'limits' | 'toolLimits' | 'allowances'> {
  return {
    limits: mergeLimits(DEFAULT_LIMITS, given),
    toolLimits: mergeLimits(DEFAULT_TOOL_LIMITS, { time: given.tools }),
    allowances: given.allowances ?? false,
  };
}
