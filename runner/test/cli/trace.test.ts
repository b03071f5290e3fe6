import { expect, test } from 'vitest';
import { folder, SUM_C, umpire } from '../support/umpire.ts';

test('UMPIRE_DEBUG names places in the source', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': 'all: [{ generate: {} }]',
    'problems/sum/generate.ts': 'export default () => 1',
    'problems/sum/solutions/reference.c': SUM_C,
    'sum.c': SUM_C,
  });
  const { stderr } = await umpire(dir, ['stress', 'sum.c'], { env: { UMPIRE_DEBUG: '1' } });
  expect(stderr).toMatch(/at src\/authoring\/stress\/search\.ts:\d+\n/);
});
