import * as z from 'zod';
import { byName, expecting, mapping, numberWithin, oneOf, text } from './fields.ts';
import { comparisonSchema, validators } from './problem-schema.ts';

export const caseSchema = mapping({
  name: text.optional().describe('Without one, a case is named by its position.'),
  input: z
    .unknown()
    .optional()
    .describe('The text as typed, or { file: PATH }. In a function problem, the arguments by name.'),
  arguments: z
    .array(text, expecting('a list such as [in.txt, 3]'))
    .optional()
    .describe('The command line’s words, as typed.'),
  files: byName(z.unknown(), 'a mapping from paths to texts or { file: PATH }')
    .optional()
    .describe('Laid in the run’s own working folder.'),
  output: z
    .unknown()
    .optional()
    .describe(
      'The answer, { file: PATH } or { from: reference }. A case that expects nothing else has it from the reference.',
    ),
  writes: byName(z.unknown(), 'a mapping from paths to what each file must hold')
    .optional()
    .describe('The files that the run must leave: by path, a text, { file: PATH } or { from: reference }.'),
  exit: z
    .union(
      [numberWithin(0, 255, true), oneOf(['nonzero', 'any']), mapping({ from: oneOf(['reference']) })],
      expecting('a number from 0 to 255, nonzero, any or { from: reference }'),
    )
    .optional()
    .describe('The exit code. Default: 0.'),
  code: z
    .union(
      [text, byName(text, 'code by language')],
      expecting('the code as text, or by language, as in { c: …, java: … }'),
    )
    .optional()
    .describe('Statements that run with the solution’s names in scope, or such statements by language.'),
  raises: z
    .union(
      [text, byName(text, 'exceptions by language')],
      expecting('an exception’s class, one by language, or { from: reference }'),
    )
    .optional()
    .describe('The exception that the code must raise. A subclass counts.'),
  suite: text
    .optional()
    .describe('A file of tests, or a folder of them, such as tests/test_stack.py. Each test is a case.'),
  only: z
    .array(text, expecting('a list of names of tests'))
    .optional()
    .describe('The tests of the suite that count. Default: all.'),
  tests: z
    .array(mapping({ name: text, id: text, weight: numberWithin(0, 1e9).optional() }), expecting('a list of tests'))
    .optional()
    .describe('The suite’s tests, where there is no reference to list them. umpire export writes this.'),

  checker: comparisonSchema.optional().describe('A comparison for this case alone.'),
  validators: validators.describe('For this case, in place of the group’s or the problem’s.'),
  weight: numberWithin(0, 1e9).optional().describe('Its share in a group scored by each. Default: 1.'),
  fullScore: numberWithin(1e-9, 1e9).optional().describe('What a checker program’s score is out of, on this case.'),
  generate: z
    .union([byName(z.unknown(), 'parameters'), z.literal(''), z.null()], expecting('parameters such as { n: 10 }'))
    .optional()
    .describe('Parameters for generate.ts. An unquoted A..B is a range of integers.'),
  command: z
    .union([text, z.array(text)], expecting('a command, or a list of its words'))
    .optional()
    .describe('A generator program and its arguments, such as "gen.py 1..14 {seed}". A list of words has no ranges.'),
  commandWrites: text
    .optional()
    .describe('The file that the command writes this input to, where it does not print it.'),
  hint: text
    .optional()
    .describe('Shown with a failure on this case, wherever the case itself is, or with feedback.hints.'),
  repeat: numberWithin(1, 100_000, true).optional().describe('How many cases to generate from this entry.'),
  seed: numberWithin(0, Number.MAX_SAFE_INTEGER, true)
    .optional()
    .describe('Replaces the seed that comes from the case’s id.'),
});

export const casesSchema = byName(z.array(caseSchema), 'group names, each with a list of cases');

export type CaseEntry = z.output<typeof caseSchema>;
