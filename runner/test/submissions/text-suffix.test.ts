import { expect, test } from 'vitest';
import { intake } from '../support/intake.ts';

test('of sources saved with .txt, the later copy counts, with its headers', async () => {
  const copies = { 'a/sum.py.txt': '1', 'a/sum.py (1).txt': '2', 'b/sum.c.txt': '#include "u.h"', 'b/u.h.txt': '' };
  expect((await intake(copies)).judged).toEqual(['a sum sum (1).py', 'b sum sum.c,u.h']);
  expect((await intake({ 'kim_1_5001_sum.py.txt': '1', 'kim_1_5009_sum.py-1.txt': '2' })).results[0].score).toBe(2);
});

test('a source saved with .txt is judged, unless another file could be the solution', async () => {
  const files = { 'a/sum.py.txt': '1', 'a/max.py': '2', 'sum/b.c.TXT': '3', 'c/sum.py.txt': '4', 'c/sum.c': '5' };
  const { judged, settle } = await intake(files);
  expect([judged, settle]).toEqual([
    ['a sum sum.py', 'a max max.py', 'b sum b.c', 'c sum sum.c'],
    ['"c/sum.py.txt": sum | ignore'],
  ]);
  expect((await intake(files, { grading: 'matches: { c/sum.py.txt: sum }' })).judged.at(-1)).toBe('c sum sum.py');
});
