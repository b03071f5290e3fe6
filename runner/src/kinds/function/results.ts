/** Compares the result of each of a case's calls with the answer, and names the first that differs. */
import { ACCEPTED, type CheckResult, type Exchange } from '../../checkers/checker.ts';
import { isIdentical } from '../../checkers/compare.ts';
import { type Cursor, END, withCursors } from '../../checkers/cursor.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Comparison } from '../../model/problem.ts';
import { type Method, resultTypeOf, type Signature } from '../../model/signature.ts';
import { counted } from '../../model/units.ts';
import { parseExactJson } from '../../model/values.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { checkCalls, shownCall } from './calls.ts';
import { CLOSE, COMMA, checkInOrder, OPEN, type ValueCheck } from './value-checker.ts';

function takes(cursor: Cursor, byte: number): boolean {
  const isNext = cursor.skipSpace() === byte;
  if (isNext) cursor.at++;
  return isNext;
}

export function checkResults(
  { input, output, answer }: Exchange,
  signature: Signature,
  comparison: Comparison,
  check: ValueCheck = checkInOrder,
  readBytes?: number,
): string | undefined {
  const compare = (left: Cursor, right: Cursor): string | undefined => {
    const faultOf = (method: Method): string | undefined => {
      const fault = check(left, right, resultTypeOf(method), comparison);
      return fault && `${method.result ?? 'return value'}${fault.place}: ${fault.cause}`;
    };
    const atEnd = (): string | undefined =>
      left.skipSpace() === END ? undefined : `${signature.result ?? 'return value'}: more follows the value`;
    if (!signature.methods) return faultOf(signature) ?? atEnd();

    const calls = checkCalls(parseExactJson(readAll(input).toString()), signature);
    for (const [index, call] of calls.entries()) {
      const separator = index === 0 ? OPEN : COMMA;
      if (!takes(right, separator))
        throw new JudgeError(`the answer is not a list of ${counted(calls.length, 'result')}`);
      const fault = takes(left, separator) ? faultOf(call.method) : 'it has no result';
      if (fault) return `call ${index + 1}, ${shownCall(call)}: ${fault}`;
    }
    if (!takes(right, CLOSE))
      throw new JudgeError(`the answer has more results than the ${counted(calls.length, 'call')}`);
    return takes(left, CLOSE) ? atEnd() : 'more follows the last call’s result';
  };
  return withCursors(output, answer, compare, readBytes);
}

export async function compareResults(
  exchange: Exchange,
  signature: Signature,
  comparison: Comparison,
): Promise<CheckResult> {
  if (isIdentical(exchange.output, exchange.answer)) return ACCEPTED;
  const check = comparison.anyOrder ? (await import('./any-order.ts')).checkInAnyOrder : checkInOrder;
  const message = checkResults(exchange, signature, comparison, check);
  return message ? { ok: false, message, ...(comparison.anyOrder && { comparison: 'anyOrder' }) } : ACCEPTED;
}

/** Why the results are not of their declared types, if they are not. */
export function typeFault(input: Data, output: Data, signature: Signature): string | undefined {
  return checkResults({ input, output, answer: output }, signature, { type: 'exact', ignoreCase: false });
}
