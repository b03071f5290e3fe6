import { type Figure, SUM_C, shownMs, time, umpire, weigh, workspace } from './harness.ts';

async function withInlineCases(count: number): Promise<{ loading: number; ms: number; megabytes: number }> {
  const cases = Array.from({ length: count }, (_, at) => `  - input: ${at} 7\n    output: ${at + 7}\n`);
  const dir = workspace({ 'problems/sum/cases.yaml': `all:\n${cases.join('')}`, 'sum.c': SUM_C });
  const loading = await time(dir, umpire('run', 'sum.c', '--case', '1'));
  return { loading, ...(await weigh(dir, ['run', 'sum.c', '--fresh'])) };
}

export async function growth(): Promise<Figure[]> {
  await withInlineCases(1);
  const [few, many] = [await withInlineCases(2000), await withInlineCases(20_000)];
  const ratio = (name: string, key: keyof typeof few, shown: (value: number) => string, atMost?: number): Figure => ({
    name: `Ten times the cases, ${name}`,
    value: many[key] / few[key],
    unit: '×',
    atMost,
    detail: `2,000 inline cases ${shown(few[key])}, 20,000 ${shown(many[key])}`,
  });
  return [
    ratio('loading', 'loading', shownMs, 10),
    ratio('time', 'ms', shownMs, 10),
    ratio('memory', 'megabytes', (size) => `${Math.round(size)} MB`),
  ];
}
