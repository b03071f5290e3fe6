/** Submissions and trials, as they are sent and read. */

import * as z from 'zod';
import { faultOfNames, MAX_FILES } from '../../model/file-names.ts';
import type { Result } from '../../model/report.ts';
import { VERDICTS } from '../../model/verdict.ts';

const verdict = z.enum(VERDICTS);

export const sourceFile = z.object({ name: z.string(), text: z.string() });

export const sourceFiles = z
  .array(sourceFile.extend({ name: z.string().max(1000).normalize() }))
  .min(1, 'there are none')
  .max(MAX_FILES, `a solution may have at most ${MAX_FILES} files`)
  .superRefine((files, context) => {
    const message = faultOfNames(files.slice(0, MAX_FILES).map(({ name }) => name));
    if (message) context.addIssue({ code: 'custom', message });
  });

export const work = z.object({
  problem: z.string(),
  language: z.string().describe('An id, such as python or cpp'),
  source: z.string().min(1, 'it is empty').optional().describe('One file’s text, in place of `files`'),
  files: sourceFiles.optional(),
});
export const keyedWork = work.extend({
  key: z
    .string()
    .min(1)
    .max(100)
    .optional()
    .describe('The same work under the same key within an hour is not submitted again, and gets the first id'),
});
export const trial = work.extend({
  input: z.string().optional().describe('Without it or `arguments`, the samples are run'),
  arguments: z
    .array(
      z
        .string()
        .max(1000)
        .regex(/^[^\0]*$/, 'it has a null character'),
    )
    .max(100)
    .optional(),
});
export const receipt = z.object({ id: z.int() });

export const submissionSummary = z.object({
  id: z.int(),
  user: z.string(),
  problem: z.string(),
  language: z.string(),
  receivedAt: z.iso.datetime({ offset: true }),
  late: z.boolean().describe('Late for every assignment that had opened with the problem'),
  problemOpen: z
    .boolean()
    .describe(
      'Whether this user may see the problem now. If not, the result has no cases, and that of a rejudge is null.',
    ),
  status: z.enum(['queued', 'running', 'done']),
  verdict: verdict.nullable(),
  score: z.number().nullable(),
});

export const submission = submissionSummary.extend({
  source: z.string().describe('The text of the first of `files`'),
  files: z.array(sourceFile).describe('The first is the one that starts the program'),
  trial: z.enum(['samples', 'input']).nullable().describe('What it ran on, if it is a trial'),
  progress: z
    .object({ total: z.int(), cases: z.array(z.object({ group: z.string(), name: z.string(), verdict })) })
    .nullable(),
  searching: z.boolean().describe('Whether the result is yet to gain a `counterexample` or a `searchNote`'),
  result: z
    .custom<Result>()
    .meta({ tsType: 'umpire.Result' })
    .nullable()
    .describe('As in report.json, once the status is done. A student sees only the verdicts of hidden cases.'),
});

export type SubmissionSummary = z.output<typeof submissionSummary>;
export type SubmissionView = z.output<typeof submission>;
