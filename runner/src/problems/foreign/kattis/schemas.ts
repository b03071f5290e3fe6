/** The keys of all three dialects together. Any other is ignored with a warning, as BAPCtools does. */

import * as z from 'zod';
import { HIGHEST_SCORE } from '../../../model/scoring.ts';
import { byName, expecting, flag, listOf, mapping, numberWithin, oneOf, text } from '../../fields.ts';
import { anything, words } from './fields.ts';
import { limitsSchema } from './limits.ts';

const wordsByProgram = z.union(
  [words, byName(words, 'words')],
  expecting('words, or a mapping from validators to words'),
);
const score = numberWithin(0, HIGHEST_SCORE);
const objective = mapping({
  objective: oneOf(['min', 'max']).optional(),
  ...anything('show_test_data_groups', 'accept_score', 'reject_score', 'range', 'on_reject'),
});

export const metadataSchema = mapping({
  problem_format_version: oneOf([
    'legacy',
    'legacy-icpc',
    'draft',
    '2023-07-draft',
    '2023-07',
    '2025-09-draft',
    '2025-09',
  ]).optional(),
  name: z.union([text, byName(text, 'names')], expecting('a name, or one for each language')).optional(),
  type: words.optional(),
  limits: limitsSchema.optional(),
  validation: words.optional(),
  validator_flags: words.optional(),
  grading: objective.optional(),
  scoring: objective.optional(),
  languages: words.optional(),
  allow_file_writing: flag.optional(),
  constants: byName(
    z.union([text, byName(text, 'variants')], expecting('a value, or a mapping of its variants')),
    'a mapping from names to values',
  ).optional(),
  ...anything(
    'uuid',
    'version',
    'author',
    'credits',
    'source',
    'source_url',
    'license',
    'rights_owner',
    'embargo_until',
    'keywords',
  ),
});

const ofCases = {
  args: words.optional(),
  output_validator_args: words.optional(),
  input_validator_args: wordsByProgram.optional(),
  full_feedback: flag.optional(),
  ...anything('input_visualizer_args', 'output_visualizer_args'),
};

export const caseSchema = mapping({ ...ofCases, hint: text.optional(), ...anything('description') });

const maxScore = z.union([z.literal('unbounded'), score], expecting('a number')).optional();
const aggregation = oneOf(['pass-fail', 'sum', 'min']).optional();
const requirePass = listOf(text, 'a list of groups').optional();

export const groupSchema = mapping({
  max_score: maxScore,
  score_aggregation: aggregation,
  require_pass: requirePass,
  scoring: mapping({ score: maxScore, aggregation, require_pass: requirePass }).optional(),
  ...ofCases,
  output_validator_flags: words.optional(),
  input_validator_flags: wordsByProgram.optional(),
  on_reject: oneOf(['break', 'continue']).optional(),
  grading: oneOf(['default', 'custom']).optional(),
  grader_flags: words.optional(),
  accept_score: numberWithin(-1e9, 1e9).optional(),
  reject_score: numberWithin(-1e9, 1e9).optional(),
  ...anything('range', 'static_validation_score', 'static_validator_args'),
});

export type Metadata = z.output<typeof metadataSchema>;
export type GroupFile = z.output<typeof groupSchema>;

export function isLegacyDialect({ problem_format_version: version = 'legacy' }: Metadata): boolean {
  return version.startsWith('legacy');
}
