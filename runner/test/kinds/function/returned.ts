import { checkInAnyOrder } from '../../../src/kinds/function/any-order.ts';
import { checkResults } from '../../../src/kinds/function/results.ts';
import { parseType } from '../../../src/model/signature.ts';

export const returning = (type) => ({ name: 'solution', parameters: [], returns: parseType(type) });

/** Compares what a function of this type returned with the answer. */
export function checkReturned(output, answer, type, comparison, readBytes = undefined) {
  const check = comparison.anyOrder ? checkInAnyOrder : undefined;
  const message = checkResults({ output, answer }, returning(type), comparison, check, readBytes);
  return message ? { ok: false, message } : { ok: true };
}
