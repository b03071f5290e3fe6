import { expect, test } from 'vitest';
import { makeRandom, seededSource } from '../../src/modules/random.ts';

test('whole numbers from the widest range are as often odd as even', () => {
  const random = makeRandom(seededSource(1));
  const odd = random.array(2000, () => random.int(-9e15, 9e15)).filter((value) => value % 2);
  expect(odd.length / 2000).toBeCloseTo(0.5, 1);
});
