import { expect, test } from 'vitest';
import { statementsOf } from '../../src/server/statement.ts';
import { folder } from '../support/umpire.ts';

test('a Kattis package’s statements are shown, without their comments', () => {
  const { en, ko } = statementsOf(
    folder({
      'problem_statement/problem.tex':
        '\\problemname{Sum}\n% SECRET\n\\section*{Input}\n  5\\% of \\(a_1\\) <b> % SECRET',
      'statement/problem.ko.md': '# 합',
    }),
  );
  expect(en).toMatch(/^<h1>Sum<\/h1>\n<h2>Input<\/h2>\n<p>5% of <math>.*<\/math> &lt;b&gt;<\/p>\n$/);
  expect(ko).toBe('<h1>합</h1>\n');
});
