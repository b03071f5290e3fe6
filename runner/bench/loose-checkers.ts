import { LOOSE_CHECKERS } from '../src/checkers/loose/index.ts';
import type { LooseName } from '../src/model/problem.ts';
import { type Figure, shownMs } from './harness.ts';

/** For each checker, what to repeat as the output, and an answer that makes the most work of it. */
const HARD: [LooseName, string, string][] = [
  ['contains', '7', '7'],
  ['contains', '7.', '7'],
  ['contains', 'a', `${'a'.repeat(5000)}b${'a'.repeat(5000)}`],
  ['contains', '가', '나'],
  ['regex', 'a', '(a+)+[bc]$'],
  ['regex', 'Sum ', '^Sum.*[78]$'],
  ['numbers', '0', '7'],
  ['numbers', '-\x1b[', '7'],
  ['anyOrder', '\n', '7'],
  ['anyOrder', '7 ', '7'],
];

export async function looseCheckers(): Promise<Figure[]> {
  return HARD.map(([name, unit, answer]) => {
    const [small, large] = [8, 64].map((megabytes) => {
      const output = Buffer.alloc(megabytes << 20, unit);
      const start = performance.now();
      const { ok } = LOOSE_CHECKERS[name](
        { input: output, output, answer: Buffer.from(answer) },
        name === 'anyOrder'
          ? { type: 'lines', ignoreCase: false, anyOrder: 'deep' }
          : { type: name, ignoreCase: false },
      );
      if (ok) throw new Error(`${name} accepted a wrong output`);
      return performance.now() - start;
    });
    return {
      name: `${name}, 64 MB of ${JSON.stringify(unit)}`,
      value: large / small,
      unit: '× the time of 8 MB',
      atMost: 16,
      detail: shownMs(large),
    };
  });
}
