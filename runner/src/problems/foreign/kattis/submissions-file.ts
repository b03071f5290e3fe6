/** submissions/submissions.yaml, and the defaults that it is laid over. */
import * as z from 'zod';
import { isMapping } from '../../../model/lists.ts';
import { expecting, flag, listOf, numberWithin, oneOf, text } from '../../fields.ts';
import { anything } from './fields.ts';
import { globMatcher } from './globs.ts';
import type { Package } from './package.ts';

export const SUBMISSIONS_FILE = 'submissions/submissions.yaml';

const verdicts = listOf(oneOf(['AC', 'WA', 'TLE', 'RTE']), 'a list of AC, WA, TLE and RTE').optional();
const points = numberWithin(-1e18, 1e18);
const demandKeys = {
  permitted: verdicts,
  required: verdicts,
  score: z.union([points, z.tuple([points, points])], expecting('a number, or a list of two')).optional(),
  message: text.optional(),
  use_for_time_limit: z.union([flag, oneOf(['lower', 'upper'])], expecting('true, false, lower or upper')).optional(),
};
const programKeys = {
  language: text.optional(),
  entrypoint: text.optional(),
  model_solution: flag.optional(),
  ...anything('authors'),
};

type Values<Shape extends z.ZodRawShape> = Partial<z.output<z.ZodObject<Shape>>>;

/** What is asked of the cases that match a glob, or of all. */
export type Demand = Values<typeof demandKeys> & { cases?: string };

export interface Entry extends Values<typeof programKeys> {
  glob: string;
  /** Takes a path from submissions/. */
  matches(path: string): boolean;
  /** The first demand is on all cases, and each other on those that match its glob. */
  demands: Demand[];
}

export const FOLDER_DEMANDS: ReadonlyMap<string, Demand> = new Map<string, Demand>([
  ['accepted', { permitted: ['AC'] }],
  ['rejected', { required: ['WA', 'TLE', 'RTE'] }],
  ['wrong_answer', { permitted: ['AC', 'WA'], required: ['WA'] }],
  ['time_limit_exceeded', { permitted: ['AC', 'TLE'], required: ['TLE'] }],
  ['run_time_error', { permitted: ['AC', 'RTE'], required: ['RTE'] }],
  ['brute_force', { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] }],
]);

/** A slip here changes no student's verdict, so it is a warning, as in BAPCtools. */
export function readSubmissionsFile(pack: Package): Entry[] {
  const skip = (place: string, cause: string): void => {
    pack.notes.push(`${SUBMISSIONS_FILE}: ${place} is skipped: ${cause}`);
  };
  const read = <Shape extends Record<string, z.ZodType>>(shape: Shape, given: object, place: string): Values<Shape> => {
    const pairs = Object.entries(given).flatMap(([key, value]) => {
      if (!Object.hasOwn(shape, key) || value === null || value === '') return [];
      const { data, error } = shape[key].safeParse(value);
      if (error) skip(`${key} of ${place}`, error.issues[0].message);
      return error ? [] : [[key, data]];
    });
    return Object.fromEntries(pairs);
  };
  return Object.entries(pack.yaml(SUBMISSIONS_FILE, z.looseObject({}))).flatMap(([glob, given]) => {
    if (!isMapping(given)) {
      skip(`"${glob}"`, 'expected a mapping with keys such as permitted and required');
      return [];
    }
    const demands: Demand[] = [read(demandKeys, given, `"${glob}"`)];
    for (const [cases, inner] of Object.entries(given)) {
      if (Object.hasOwn(demandKeys, cases) || Object.hasOwn(programKeys, cases)) continue;
      const place = `"${cases}" of "${glob}"`;
      if (isMapping(inner)) demands.push({ ...read(demandKeys, inner, place), cases });
      else skip(place, 'the format has no such key');
      for (const key of Object.keys(isMapping(inner) ? inner : {}))
        if (!Object.hasOwn(demandKeys, key)) skip(`${key} of ${place}`, 'the format has no such key');
    }
    return [{ ...read(programKeys, given, `"${glob}"`), glob, matches: globMatcher(glob), demands }];
  });
}
