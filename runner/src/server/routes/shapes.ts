/** What the API sends and takes. */

import * as z from 'zod';

export const nothing = z.object({});
export const name = z.string().min(1).max(100);
export const password = z.string().min(10, 'use at least 10 characters').max(200);
export const user = z.object({ name: z.string(), fullName: z.string(), teacher: z.boolean() });

export const problemSummary = z.object({
  id: z.string(),
  title: z.string(),
  maxScore: z.number(),
  bestScore: z
    .number()
    .nullable()
    .describe('Of the submissions that were neither late nor from before the problem’s first assignment'),
  bestLateScore: z.number().nullable(),
  open: z.boolean(),
});
