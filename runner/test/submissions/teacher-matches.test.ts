import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';

test('matches settle authors, folders and rival attempts', async () => {
  const files = { 'a/hw/x.c': '', 'a/hw/y.c': '', 'a/max.c': '', 'a/max.py': '', 'b/old.c': '', 'mail.c': '' };
  const grading =
    'matches: { a/hw/: sum, a/max.py: max, b/old.c: ignore, mail.c: { author: b, problem: max }, gone: sum }';
  const { judged, left, warnings } = await intake(files, { grading });
  expect(judged).toEqual(['a sum x.c,y.c', 'a max max.py', 'b max mail.c']);
  expect(left).toEqual(['superseded a /a/max.c']);
  expect(warnings).toEqual([expect.stringContaining('has no "gone"')]);
});
