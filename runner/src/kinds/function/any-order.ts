/** Compares a returned list with the answer, whatever the order of its items. */
import { ACCEPTED, type CheckResult, type Exchange } from '../../checkers/checker.ts';
import { type Cursor, END, withCursors } from '../../checkers/cursor.ts';
import { describeUnpaired, findUnpaired, type Item } from '../../checkers/loose/unordered.ts';
import { shortened } from '../../checkers/loose/visible-text.ts';
import type { Comparison } from '../../model/problem.ts';
import { elementOf, typeName, type ValueType } from '../../model/signature.ts';
import { ValueError } from '../../model/values.ts';
import { CLOSE, COMMA, fitsType, OPEN, readScalar, shown, stringOf, toleranceOf } from './value-checker.ts';

/** An output with this many more values than the answer is not read to its end. */
const SPARE_VALUES = 10_000;

class ItemReader {
  count = 0;
  private readonly cursor: Cursor;
  private readonly ignoreCase: boolean;
  private readonly maxCount: number;

  constructor(cursor: Cursor, ignoreCase: boolean, maxCount: number) {
    this.cursor = cursor;
    this.ignoreCase = ignoreCase;
    this.maxCount = maxCount;
  }

  read(type: ValueType): Item {
    const { cursor } = this;
    if (++this.count > this.maxCount) throw new ValueError('it has far more values than the answer');
    if (type.depth === 0 || cursor.skipSpace() !== OPEN) {
      const token = readScalar(cursor);
      if (type.depth > 0 || !fitsType(token, type.scalar))
        throw new ValueError(`expected ${typeName(type)}, got ${shown(token)}`);
      if (type.scalar === 'string') return JSON.stringify(stringOf(token, this.ignoreCase));
      if (type.scalar === 'bool') return token;
      // Languages differ on whether a whole double is written with a point.
      const isWhole = type.scalar === 'double' && Number.isInteger(Number(token));
      return { number: isWhole ? BigInt(Number(token)).toString() : token };
    }
    cursor.at++;
    const items: Item[] = [];
    while (cursor.skipSpace() !== CLOSE) {
      if (items.length > 0 && cursor.peek() !== COMMA) throw new ValueError('the array is malformed');
      if (items.length > 0) cursor.at++;
      items.push(this.read(elementOf(type)));
    }
    cursor.at++;
    return items;
  }
}

function jsonOf(item: Item): string {
  return typeof item === 'string' ? item : Array.isArray(item) ? `[${item.map(jsonOf).join(', ')}]` : item.number;
}

export function checkReturnedInAnyOrder(
  { output, answer }: Exchange,
  type: ValueType,
  comparison: Comparison,
): CheckResult {
  const rules = { ...comparison, tolerance: type.scalar === 'double' ? toleranceOf(comparison) : undefined };
  const fault = withCursors(output, answer, (left, right) => {
    const answerReader = new ItemReader(right, comparison.ignoreCase, Infinity);
    const wanted = answerReader.read(type) as Item[];
    try {
      const items = new ItemReader(left, comparison.ignoreCase, answerReader.count + SPARE_VALUES).read(type) as Item[];
      if (left.skipSpace() !== END) return 'more follows the value';
      const unpaired = findUnpaired(items, wanted, rules);
      return unpaired && describeUnpaired(unpaired, `the item ${shortened(jsonOf(unpaired.item))}`);
    } catch (error) {
      if (error instanceof ValueError) return error.message;
      throw error;
    }
  });
  return fault ? { ok: false, message: `return value: ${fault}`, comparison: 'anyOrder' } : ACCEPTED;
}
