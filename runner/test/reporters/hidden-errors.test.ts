import { expect, test } from 'vitest';
import { hintForRun } from '../../src/hints/hints.ts';
import { python } from '../../src/languages/python/index.ts';
import { hiddenErrorAdvice } from '../../src/web/components/result-text.ts';

const advice = (group, verdicts, wallMs = 0) =>
  hiddenErrorAdvice(
    {
      groups: [{ name: 'g', ...group }],
      cases: verdicts.map((verdict) => ({ group: 'g', verdict, cpuMs: null, wallMs })),
    },
    'g',
  );

test('a hidden runtime error is explained by what its group does, and a public one speaks for itself', () => {
  expect(advice({ sanitize: true }, ['AC', 'RE'])).toMatch(/checks memory/);
  expect(advice({ suite: true }, ['RE', 'RE', 'SKIP'])).toMatch(/cannot be imported/);
  expect(advice({ suite: true }, ['RE', 'WA'])).toBeUndefined();
  expect(advice({ sanitize: true }, ['WA'])).toBeUndefined();
  expect(advice({ sanitize: true }, ['RE'], 5)).toBeUndefined();
  expect(advice({}, ['RE'])).toBeUndefined();
});

test.each([
  [{ suite: 'test_a.py' }, '<module>', 'as soon as it is imported'],
  [{ suite: 'test_a.py' }, 'ask', 'more than the input holds'],
  [{}, '<module>', 'more than the input holds'],
])('input that runs out: %j, in %s', async (given, place, says) => {
  const stderr = `  File "a.py", line 1, in ${place}\n    input()\nEOFError: EOF when reading a line\n`;
  const run = {
    outcome: { verdict: 'RE', stderr, clues: {} },
    item: { given, expected: {} },
    sources: { files: [{ name: 'a.py', text: 'input()' }] },
    language: python,
  };
  expect((await hintForRun(run)).text).toContain(says);
});
