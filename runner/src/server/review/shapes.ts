import * as z from 'zod';
import type { AuthorMarks, MarkColumn } from '../../model/marks.ts';
import type { Result } from '../../model/report.ts';
import { markChange } from '../routes/assignment-shapes.ts';

const MAX_COMMENT = 10_000;

const work = z.object({
  id: z.int(),
  problem: z.string(),
  user: z.string(),
  language: z.string(),
  receivedAt: z.string(),
  counts: z.boolean().describe('Work that does not count is listed for its comments'),
  result: z.custom<Result>().meta({ tsType: 'umpire.Result' }).nullable(),
  files: z.array(
    z.object({ name: z.string(), text: z.string(), comments: z.array(z.object({ line: z.int(), text: z.string() })) }),
  ),
});

export const markedWork = z.object({
  title: z.string(),
  released: z.boolean(),
  columns: z.array(z.custom<MarkColumn>().meta({ tsType: 'umpire.MarkColumn' })),
  worth: z.number(),
  own: z.custom<AuthorMarks>().meta({ tsType: 'umpire.AuthorMarks' }),
  works: z.array(work),
});

const state = z
  .enum(['missing', 'unmarked', 'changed', 'marked'])
  .describe('missing: nothing was handed in. changed: other work has come to count since it was marked.');
const student = z.object({ name: z.string(), fullName: z.string(), state });

export const progress = z.object({ title: z.string(), released: z.boolean(), students: z.array(student) });

const given = markChange.extend({ column: z.string().normalize() });

export const review = markedWork.extend(student.shape).extend({
  teamMates: z.array(z.string()),
  given: z.array(given).describe('The marks in manual columns, and the overrides of problems'),
});

export const givenMarks = z.object({
  given: z.array(given).max(250).describe('A column that is left out stays as it is, and an empty entry clears it'),
  replaces: z
    .array(given)
    .max(250)
    .optional()
    .describe('The `given` that was read. A change to a column that has changed since is refused.'),
  seen: z.array(z.int()).max(200).describe('The submissions that were read'),
  forTeam: z.boolean().default(false).describe('Gives the same to the team mates'),
});

export const lineComment = z.object({
  submission: z.int(),
  file: z.int().min(0).describe('Its position among the submission’s files, from 0'),
  line: z.int().min(1),
  text: z
    .string()
    .max(MAX_COMMENT, `a comment may have at most ${MAX_COMMENT} characters`)
    .overwrite((text) => text.trimEnd()),
  replaces: z.string().optional().describe('Refuses the change if the line’s comment is no longer this'),
});

export const release = z.object({ released: z.boolean() });

export type MarkedWork = z.output<typeof markedWork>;
export type Review = z.output<typeof review>;
