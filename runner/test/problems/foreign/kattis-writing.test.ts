import { expect, test } from 'vitest';
import { Languages } from '../../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../../src/languages/registry.ts';
import { loadProblem } from '../../../src/problems/load.ts';
import { folder } from '../../support/umpire.ts';

test.each([
  ['name: x', true],
  ['problem_format_version: 2025-09', undefined],
  ['problem_format_version: 2025-09\nallow_file_writing: true', true],
])('whether solutions may write under %j', (settings, scratch) => {
  const dir = folder({ 'problem.yaml': settings, 'data/secret/1.in': '1', 'data/secret/1.ans': '1' });
  expect(loadProblem(dir, new Languages(BUILT_IN_LANGUAGES)).scratch).toBe(scratch);
});
