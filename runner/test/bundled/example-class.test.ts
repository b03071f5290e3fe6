import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, ROOT, report } from '../support/umpire.ts';

test('the example class shows every verdict but JE, and is marked by its assignment’s rules', async () => {
  const dir = folder();
  for (const name of ['problems', 'submissions', 'assignments/example.yaml'])
    cpSync(join(ROOT, name), join(dir, name), { recursive: true });
  const { results, marks, missing } = await report(dir, ['grade', '--assignment', 'example', '--sandbox', 'auto']);
  const verdictsOf = (who) =>
    results
      .filter(({ author }) => author === who)
      .map(({ verdict }) => verdict)
      .join(' ');
  const authors = [null, ...[1, 2, 3, 4, 5].map((number) => `example-0${number}`)];
  expect(authors.map(verdictsOf)).toEqual(['AC AC AC', 'AC AC AC', 'AC WA TLE', 'WA AC CE', 'OLE MLE CE', 'RE CE']);
  expect(results.find(({ verdict }) => verdict === 'TLE').score).toBe(53.8);
  expect(missing).toEqual([{ author: 'example-05', problem: 'undestroyed-buildings' }]);
  expect(marks.authors.map((own) => [...own.marks.map(({ mark }) => mark), own.total])).toEqual([
    [23, 25, 40, 9, 97],
    // The total is rounded once.
    [20, 5.82, 17.22, 8, 51.03],
    [10.15, 25, 20, 10, 65.15],
    [0, 15, 0, 6, 21],
    [10.3, 0, null, null, null],
  ]);
});
