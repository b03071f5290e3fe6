import { join } from 'node:path';
import type * as z from 'zod';
import type { Languages } from '../../../languages/languages.ts';
import { DEFAULT_LIMITS } from '../../../model/limits.ts';
import { isFolder } from '../../../storage/files.ts';
import { mapping, numberWithin } from '../../fields.ts';
import { anything } from './fields.ts';
import { DOMJUDGE, type Package } from './package.ts';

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

type Given = z.output<typeof limitsSchema>;

/** The format's own rule. With a stated limit, a legacy package is held only to the factors that it names. */
function timeRuleOf(pack: Package, limits: Given, isLegacy: boolean, isAuto: boolean): Record<string, unknown> {
  const read = (key: string, value: unknown, min: number, max: number): number | undefined => {
    const { data } = numberWithin(min, max).safeParse(value);
    if (data === undefined && value !== undefined && value !== null && value !== '')
      pack.notes.push(`limits.${key} is not a number from ${min} to ${max}, so the default applies`);
    return data;
  };
  const factor = (key: string, value: unknown): number | undefined => read(key, value, 1, 1000);
  const { ac_to_time_limit: below, time_limit_to_tle: above } = Object(limits.time_multipliers);
  const timeFactor =
    factor('time_multipliers.ac_to_time_limit', below) ?? factor('time_multiplier', limits.time_multiplier);
  const slowFactor =
    factor('time_multipliers.time_limit_to_tle', above) ?? factor('time_safety_margin', limits.time_safety_margin);
  const step = read('time_resolution', limits.time_resolution, 0.001, 300);
  return {
    timeFactor: timeFactor ?? (isAuto ? (isLegacy ? 5 : 2) : undefined),
    timeStep: isAuto && step ? `${step}s` : undefined,
    slowFactor: slowFactor ?? (isLegacy ? undefined : 1.5),
  };
}

/** Memory, output and validation time default to what the format calls typical. */
export function limitsOf(
  pack: Package,
  limits: Given,
  isLegacy: boolean,
  languages: Languages,
): Record<string, unknown> {
  const given =
    limits.time_limit ?? pack.text('.timelimit')?.trim() ?? pack.domjudgeSetting('timelimit')?.split(/\s/)[0];
  const isProgram = (path: string): boolean => Boolean(languages.ofFile(path)) || isFolder(join(pack.dir, path));
  const isAuto = given === undefined && pack.list('submissions/accepted').some(isProgram);
  const seconds = Number(given ?? DEFAULT_LIMITS.timeMs / 1000);
  if (!(seconds > 0))
    pack.complain(pack.has('.timelimit') ? '.timelimit' : DOMJUDGE, `expected a time limit in seconds, got "${given}"`);
  if (given === undefined && !isAuto)
    pack.notes.push(
      `the package gives no time limit, so it is ${seconds} s; a .timelimit file, or an accepted solution to time, can give another`,
    );
  pack.leaveOut(
    'Umpire’s own limits apply in place of',
    UNENFORCED_LIMITS.filter((key) => limits[key] !== undefined),
  );
  return {
    time: isAuto ? 'auto' : `${seconds}s`,
    ...timeRuleOf(pack, limits, isLegacy, isAuto),
    memory: `${limits.memory ?? 2048}MB`,
    output: `${limits.output ?? 8}MB`,
    tools: `${limits.validation_time ?? 60}s`,
  };
}
