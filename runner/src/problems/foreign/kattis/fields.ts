import * as z from 'zod';
import { expecting, text } from '../../fields.ts';

export function anything<const Key extends string>(...keys: Key[]): Record<Key, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])) as Record<
    Key,
    z.ZodOptional<z.ZodUnknown>
  >;
}

export const words = z.union(
  [z.array(text), text.transform((line) => line.split(/\s+/).filter(Boolean))],
  expecting('a line or a list of words'),
);
