import { expect, test } from 'vitest';
import { folder, read, report, SUM_CASES, umpire } from '../support/umpire.ts';

test('--public-only shows nothing of a hidden case', async () => {
  const echo =
    '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); fprintf(stderr, "%d", a); printf("%d", a == 1 ? 3 : a); }';
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES.replace('20 22', '987654 22'),
    'submissions/a/sum.c': echo,
  });
  const shown = async (...flags) =>
    [
      (await umpire(dir, ['run', ...flags])).stdout,
      ...['report.json', 'junit.xml', 'summary.md'].map((name) => read(dir, 'reports', name)),
    ].map((text) => text.includes('987654'));
  expect(await shown()).toEqual([true, true, true, true]);
  expect(await shown('--public-only')).toEqual([false, false, false, false]);
});

test('--public-only names a bound that no case reaches, without its value', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': 'hidden: [{ input: 0 5, output: 5 }]',
    'problems/sum/validate.ts': "export default (input) => { input.ints('a, b', 2, 0, 987654); input.newline(); };",
  });
  const bounds = async (...flags) =>
    (await report(dir, ['verify', ...flags])).problems[0].findings.filter(({ check }) => check === 'bounds');
  const [level, check, message] = ['warning', 'bounds', 'no case has a, b at its maximum'];
  expect(await bounds()).toEqual([{ level, check, message: `${message}, 987654` }]);
  expect(await bounds('--public-only')).toEqual([{ level, check, message }]);
});
