import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';

async function commentOf(typed) {
  const grading = `overrides:\n  ada:\n    sum:\n      score: 80\n      comment: ${typed}\n`;
  return (await intake({ 'ada/sum.c': '50' }, { grading })).adjustments[0].comment;
}

test.each(['See rule #2', 'Fails only test # 3', '#1 in the class'])(
  'the override’s comment %j, which YAML would cut, is refused until it is quoted',
  async (text) => {
    await expect(commentOf(text)).rejects.toThrow(/grading\.yaml:5: /);
    await expect(commentOf(text)).rejects.toThrow(JSON.stringify(text));
    expect(await commentOf(JSON.stringify(text))).toBe(text);
  },
);

test.each([
  ['Well argued # agreed by mail', 'Well argued'],
  ['Written in C#', 'Written in C#'],
])('the override’s comment %j is read as %j', async (typed, text) => {
  expect(await commentOf(typed)).toBe(text);
});
