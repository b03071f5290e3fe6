import type { Cursor } from '../../checkers/cursor.ts';
import { describeUnpaired, findUnpaired, type Item } from '../../checkers/loose/unordered.ts';
import { shortened } from '../../checkers/loose/visible-text.ts';
import { baseType, isNode, type ValueType } from '../../model/signature.ts';
import { ValueError } from '../../model/values.ts';
import {
  CLOSE,
  COMMA,
  checkInOrder,
  faultOfShape,
  fitsType,
  OPEN,
  readScalar,
  stringOf,
  toleranceOf,
  type ValueCheck,
} from './value-checker.ts';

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

  read(type: ValueType, isTreeEntry = false): Item {
    const { cursor } = this;
    if (++this.count > this.maxCount) throw new ValueError('it has far more values than the answer');
    const hasItems = type.kind === 'array' || isNode(type);
    if (!hasItems || cursor.skipSpace() !== OPEN) {
      const token = readScalar(cursor);
      if (isTreeEntry && token === 'null') return token;
      if (hasItems || !fitsType(token, type.scalar)) throw new ValueError(faultOfShape(token, type));
      if (type.scalar === 'string' || type.scalar === 'char') return JSON.stringify(stringOf(token, this.ignoreCase));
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
      items.push(this.read(type.kind === 'array' ? type.element : baseType('int'), type.kind === 'TreeNode'));
    }
    cursor.at++;
    // The order of nodes is their shape, so they count as one value.
    return isNode(type) ? jsonOf(items) : items;
  }
}

function jsonOf(item: Item): string {
  return typeof item === 'string' ? item : Array.isArray(item) ? `[${item.map(jsonOf).join(', ')}]` : item.number;
}

export const checkInAnyOrder: ValueCheck = (output, answer, type, comparison) => {
  if (type.kind !== 'array') return checkInOrder(output, answer, type, comparison);
  const rules = { ...comparison, tolerance: type.scalar === 'double' ? toleranceOf(comparison) : undefined };
  const answerReader = new ItemReader(answer, comparison.ignoreCase, Infinity);
  try {
    const wanted = answerReader.read(type) as Item[];
    const items = new ItemReader(output, comparison.ignoreCase, answerReader.count + SPARE_VALUES).read(type) as Item[];
    const unpaired = findUnpaired(items, wanted, rules);
    return unpaired && { place: '', cause: describeUnpaired(unpaired, `the item ${shortened(jsonOf(unpaired.item))}`) };
  } catch (error) {
    if (error instanceof ValueError) return { place: '', cause: error.message };
    throw error;
  }
};
