import type * as z from 'zod';
import { DEFAULT_LIMITS } from '../../../model/limits.ts';
import { mapping, numberWithin } from '../../fields.ts';
import { anything } from './fields.ts';
import type { Package } from './package.ts';

const UNENFORCED_LIMITS = [
  'code',
  'compilation_time',
  'compilation_memory',
  'validation_memory',
  'validation_output',
] as const;

export const limitsSchema = mapping({
  time_limit: numberWithin(0.001, 300).optional(),
  memory: numberWithin(1, 65_536).optional(),
  output: numberWithin(1, 1024).optional(),
  validation_time: numberWithin(1, 300).optional(),
  ...anything(
    'time_multiplier',
    'time_safety_margin',
    'time_multipliers',
    'time_resolution',
    'validation_passes',
    ...UNENFORCED_LIMITS,
  ),
});

/** Memory, output and validation time default to what the format calls typical. */
export function limitsOf(pack: Package, limits: z.output<typeof limitsSchema> = {}): Record<string, string> {
  const ofDomjudge = /^\s*timelimit\s*=\s*['"]?([^\s'"]+)/m.exec(pack.text('domjudge-problem.ini') ?? '')?.[1];
  const given = limits.time_limit ?? pack.text('.timelimit')?.trim() ?? ofDomjudge;
  const seconds = Number(given ?? DEFAULT_LIMITS.timeMs / 1000);
  if (!(seconds > 0))
    pack.complain(
      pack.has('.timelimit') ? '.timelimit' : 'domjudge-problem.ini',
      `expected a time limit in seconds, got "${given}"`,
    );
  if (given === undefined)
    pack.notes.push(`the package gives no time limit, so it is ${seconds} s; a .timelimit file can give another`);
  pack.leaveOut(
    'Umpire’s own limits apply in place of',
    UNENFORCED_LIMITS.filter((key) => limits[key] !== undefined),
  );
  return {
    time: `${seconds}s`,
    memory: `${limits.memory ?? 2048}MB`,
    output: `${limits.output ?? 8}MB`,
    tools: `${limits.validation_time ?? 60}s`,
  };
}
