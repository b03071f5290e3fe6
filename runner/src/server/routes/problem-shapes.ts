/** A problem as its page shows it. */
import * as z from 'zod';
import { sourceFile } from './submission-shapes.ts';

export const problem = z.object({
  id: z.string(),
  title: z.string(),
  statements: z.record(z.string(), z.string()).describe('HTML by language code'),
  rules: z.array(z.string()).describe('Sentences that say what a solution’s source must and must not have'),
  interactive: z.boolean(),
  passes: z.int().optional().describe('How often a solution may be run on one case, if that is more than once'),
  samples: z.array(
    z.object({
      input: z.string(),
      output: z.string(),
      comparison: z
        .enum(['contains', 'regex', 'numbers', 'anyOrder'])
        .optional()
        .describe('The checker, where a right output need not look like `output`'),
      interaction: z.string().optional(),
      arguments: z.string().optional(),
      files: z.record(z.string(), z.string()).optional(),
      writes: z.record(z.string(), z.string()).optional(),
      exit: z.string().optional(),
      code: z.record(z.string(), z.string()).optional(),
      raises: z.record(z.string(), z.string()).optional(),
    }),
  ),
  languages: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      starter: z.string().describe('The text of the first of `files`'),
      files: z.array(sourceFile).describe('What a student starts from'),
      provided: z.array(z.object({ name: z.string(), path: z.string() })).describe('The provided files that it gets'),
      timeMs: z.number().nullable().describe('Null while an automatic limit cannot be measured'),
      memoryKb: z.number(),
    }),
  ),
  provided: z.array(z.object({ path: z.string(), bytes: z.int(), text: z.string().optional() })),
  trials: z
    .object({ samples: z.boolean(), input: z.boolean(), arguments: z.boolean() })
    .describe('What a trial can run on'),
  assignments: z
    .array(
      z.object({
        title: z.string(),
        deadline: z.iso.datetime().nullable(),
        extended: z.boolean(),
        passed: z.boolean(),
      }),
    )
    .describe('Those that still take it on time, or else the last that did, each with this user’s own deadline'),
});

export type ProblemView = z.output<typeof problem>;
