import { type Figure, SUM_C, time, umpire, workspace } from './harness.ts';

const RUNS = 3000;

export async function stressRate(): Promise<Figure[]> {
  const dir = workspace({
    'problems/sum/cases.yaml': 'random:\n  - generate: { top: 1..1000 }\n',
    'problems/sum/generate.ts':
      "export default (random, { top }) => random.array(2, () => random.int(0, top)).join(' ');",
    'problems/sum/solutions/reference.c': SUM_C,
    'sum.c': SUM_C.replace('a + b', 'b + a'),
  });
  await time(dir, umpire('stress', 'sum.c', '--runs', '1'));
  const ms = await time(dir, umpire('stress', 'sum.c', '--runs', String(RUNS)));
  return [{ name: 'Stress, two compiled solutions', value: (1000 * RUNS) / ms, unit: ' cases/s', atLeast: 300 }];
}
