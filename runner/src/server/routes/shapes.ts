/** What the API sends and takes. */

import * as z from 'zod';
import type { Result } from '../../model/report.ts';
import { VERDICTS } from '../../model/verdict.ts';
import type { assignment } from './assignment-shapes.ts';
import { sourceFile } from './work-shapes.ts';

const time = z.iso.datetime({ offset: true });
const verdict = z.enum(VERDICTS);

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

export const problem = z.object({
  id: z.string(),
  title: z.string(),
  statements: z.record(z.string(), z.string()).describe('HTML by language code'),
  rules: z.array(z.string()).describe('Sentences that say what a solution’s source must and must not have'),
  interactive: z.boolean(),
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
    z.object({ id: z.string(), name: z.string(), starter: z.string(), timeMs: z.number(), memoryKb: z.number() }),
  ),
});

export const submissionSummary = z.object({
  id: z.int(),
  user: z.string(),
  problem: z.string(),
  language: z.string(),
  receivedAt: time,
  late: z.boolean().describe('Late for every assignment that had opened with the problem'),
  status: z.enum(['queued', 'running', 'done']),
  verdict: verdict.nullable(),
  score: z.number().nullable(),
});

export const submission = submissionSummary.extend({
  source: z.string().describe('The text of the first of `files`'),
  files: z.array(sourceFile).describe('The first is the one that starts the program'),
  progress: z
    .object({ total: z.int(), cases: z.array(z.object({ group: z.string(), name: z.string(), verdict })) })
    .nullable(),
  result: z
    .custom<Result>()
    .meta({ tsType: 'umpire.Result' })
    .nullable()
    .describe('As in report.json, once the status is done. A student sees only the verdicts of hidden cases.'),
});

export type AssignmentView = z.output<typeof assignment>;
export type ProblemSummary = z.output<typeof problemSummary>;
export type ProblemView = z.output<typeof problem>;
export type SubmissionSummary = z.output<typeof submissionSummary>;
export type SubmissionView = z.output<typeof submission>;
