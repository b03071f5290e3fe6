import { expect, test } from 'vitest';
import { wrapped } from '../../../src/reporters/terminal/style.ts';

test('sentences break between words, by the columns that they take', () => {
  expect(wrapped('  \x1b[31mab\x1b[39m  c 한글 d a-very-long-word', 4, 10)).toEqual([
    '  \x1b[31mab\x1b[39m  c',
    '    한글 d',
    '    a-very-long-word',
  ]);
});
