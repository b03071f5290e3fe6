import { expect, test } from 'vitest';
import { folder, ROOT, report } from '../support/umpire.ts';

test('the example class shows every verdict but JE', async () => {
  const { results, missing, exitCode } = await report(ROOT, ['grade', '--sandbox', 'auto', '--out', folder()]);
  const verdictsOf = (who) =>
    results
      .filter(({ author }) => author === who)
      .map(({ verdict }) => verdict)
      .join(' ');
  const authors = [null, ...[1, 2, 3, 4, 5].map((number) => `example-0${number}`)];
  expect(authors.map(verdictsOf)).toEqual(['AC AC AC', 'AC AC AC', 'WA AC TLE', 'AC WA CE', 'MLE OLE CE', 'CE RE']);
  expect(results.find(({ verdict }) => verdict === 'TLE').score).toBe(53.8);
  expect([exitCode, missing]).toEqual([0, [{ author: 'example-05', problem: 'undestroyed-buildings' }]]);
});
