import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';
import { zip } from '../../support/zip.ts';

test('plain folders may be wrapped, and zip files stand for folders', async () => {
  const { judged, left } = await intake({
    'week 3/a/sum.c': '',
    'week 3/b.zip': await zip({ 'b/inner.zip': await zip({ 'max.c': '' }) }),
    'week 3/c-sum.zip': await zip({ 'main.c': '', 'util.c': '' }),
    'week 3/sum/d.zip': await zip({ 'main.c': '' }),
    'week 3/e/sum/main.c': '',
    'week 3/e/sum/old.zip': await zip([['main.c', '', { mtime: new Date(2020, 0) }]]),
  });
  expect(judged).toEqual(['a sum sum.c', 'b max max.c', 'c sum main.c,util.c', 'd sum main.c', 'e sum main.c']);
  expect(left).toEqual(['superseded e /week 3/e/sum/old.zip/main.c']);
  expect((await intake({ 'a/sum/main.c': '', 'a/max/main.c': '' })).authors).toEqual([{ id: 'a', name: 'a' }]);
});
