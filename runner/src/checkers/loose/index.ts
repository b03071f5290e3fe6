/** The comparisons that do not hold an output against its answer line by line. */
import type { Comparison, LooseName } from '../../model/problem.ts';
import type { CheckResult, Exchange } from '../checker.ts';
import { checkAnyOrder } from './any-order.ts';
import { checkContains } from './contains.ts';
import { checkNumbers } from './numbers-in-text.ts';
import { checkRegex } from './regex.ts';

export const LOOSE_CHECKERS: Record<LooseName, (exchange: Exchange, comparison: Comparison) => CheckResult> = {
  contains: checkContains,
  regex: checkRegex,
  numbers: checkNumbers,
  anyOrder: checkAnyOrder,
};
