import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';

test.each([false, true])('cloned repositories lose the assignment’s name (unzipped: %s)', async (unzipped) => {
  const files = {
    'all/sum-kim-a/.git/HEAD': '',
    'all/sum-kim-a/main.c': '',
    'all/sum-kim-a/node_modules/x/max.js': '',
    'all/sum-kim-b/.git/HEAD': '',
    'all/sum-kim-b/max.c': '',
  };
  const roster = 'identifier,github_username\ns1,Kim-A\ns2,kim-b\n';
  expect((await intake(files, { roster, unzipped })).judged).toEqual(['s1 sum main.c', 's2 max max.c']);
});
