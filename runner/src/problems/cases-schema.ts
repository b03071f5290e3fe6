import * as z from 'zod';
import { byName, expecting, mapping, numberWithin, text } from './fields.ts';

export const caseSchema = mapping({
  name: text.optional().describe('Without one, a case is named by its position.'),
  input: z
    .unknown()
    .optional()
    .describe('The text as typed, or { file: PATH }. In a function problem, the arguments by name.'),
  output: z
    .unknown()
    .optional()
    .describe('The answer, or { file: PATH }. Without it the reference supplies the answer.'),
  generate: z
    .union([byName(z.unknown(), 'parameters'), z.literal(''), z.null()], expecting('parameters such as { n: 10 }'))
    .optional()
    .describe('Parameters for generate.ts. An unquoted A..B is a range of integers.'),
  command: text.optional().describe('A generator program and its arguments, such as "gen.py 1..14 {seed}".'),
  hint: text.optional().describe('Shown with a failure on this case, wherever the case itself is.'),
  repeat: numberWithin(1, 100_000, true).optional().describe('How many cases to generate from this entry.'),
  seed: numberWithin(0, Number.MAX_SAFE_INTEGER, true)
    .optional()
    .describe('Replaces the seed that comes from the case’s id.'),
});

export const casesSchema = byName(z.array(caseSchema), 'group names, each with a list of cases');

export type CaseEntry = z.output<typeof caseSchema>;
