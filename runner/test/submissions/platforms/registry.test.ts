import { expect, test } from 'vitest';
import { intake } from '../../support/intake.ts';

test.each([
  ['kim_5_1_sum.c', 'kim,5,,40'],
  ['Kim_5_assignsubmission_file/sum.c', 'Participant 5,Kim,,40,200,-'],
  ['HW_kim_attempt_2026-03-01-10-00-00_sum.c', '"kim","40"'],
])('%s gives a gradebook without a roster too', async (name, row) => {
  const { gradebook, warnings } = await intake({ [name]: '40' });
  expect(gradebook.at(-1)).toBe(row);
  expect(warnings.at(-1)).toContain('out of 200');
});
