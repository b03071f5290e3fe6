import { type BaseType, typeName, type ValueType } from './signature.ts';

/**
 * An argument or return value of a function problem. A `long` is a bigint where a number could not hold it.
 * A linked list is its values, and a tree its values by levels, with `null` for a missing child.
 */
export type Value = number | bigint | boolean | string | null | Value[];

/** A value that does not fit its declared type. `path` leads to it. */
export class ValueError extends Error {
  readonly path: (string | number)[] = [];

  describe(): string {
    const place = this.path.map((step) => (typeof step === 'number' ? `[${step}]` : step)).join('');
    return place ? `${place}: ${this.message}` : this.message;
  }
}

const INTEGER_BITS = { int: 32, long: 64 };
const DESCRIPTIONS: Partial<Record<BaseType, string>> = { char: 'one ASCII character', void: 'null' };

export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'a mapping';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

function checkScalar(value: unknown, scalar: BaseType): Value {
  if (scalar === 'void' && (value === null || value === undefined)) return null;
  if (scalar === 'char' && typeof value === 'string' && value.length === 1 && value < '\x80') return value;
  if (scalar === 'string' && typeof value === 'string') return value;
  if (scalar === 'bool' && typeof value === 'boolean') return value;
  if (scalar === 'double' && typeof value === 'bigint') return Number(value);
  if (scalar === 'double' && typeof value === 'number' && Number.isFinite(value)) return value;
  if (scalar === 'int' || scalar === 'long') {
    if (typeof value === 'number' && (value | 0) === value) return value | 0;
    if (typeof value === 'bigint' || Number.isSafeInteger(value)) {
      const exact = BigInt(value as number | bigint);
      if (BigInt.asIntN(INTEGER_BITS[scalar], exact) !== exact) throw new ValueError(`${exact} does not fit ${scalar}`);
      return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
    }
    if (Number.isInteger(value)) throw new ValueError(`${value} is too large to be exact as a number: use a bigint`);
  }
  throw new ValueError(`expected ${DESCRIPTIONS[scalar] ?? scalar}, got ${shown(value)}`);
}

export function under(step: string | number, error: unknown): unknown {
  if (error instanceof ValueError) error.path.unshift(step);
  return error;
}

/** Turns a leaf into a value of its declared type, where the file's format could not know that type. */
export type LeafReader = (leaf: unknown, scalar: BaseType) => unknown;

const asItIs: LeafReader = (leaf) => leaf;

function checkItems(value: unknown, type: ValueType, check: (item: unknown) => Value): Value[] {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    const form = type.kind === 'array' ? '' : ', written as a list';
    throw new ValueError(`expected ${typeName(type)}${form}, got ${shown(value)}`);
  }
  const items = value as unknown[];
  const checked: Value[] = [];
  try {
    while (checked.length < items.length) checked.push(check(items[checked.length]));
  } catch (error) {
    throw under(checked.length, error);
  }
  return checked;
}

/** Without the nulls at its end, so that a tree has one spelling. */
function checkLevels(levels: Value[]): Value[] {
  while (levels.at(-1) === null) levels.pop();
  let places = 1;
  for (const [at, value] of levels.entries()) {
    if (places === 0) throw under(at, new ValueError('no node is left to be this one’s parent'));
    places += value === null ? -1 : 1;
  }
  return levels;
}

export function checkValue(value: unknown, type: ValueType, read = asItIs): Value {
  const checkInt = (item: unknown): Value => checkScalar(read(item, 'int'), 'int');
  const isNull = (item: unknown): boolean => read(item, 'void') === null;
  switch (type.kind) {
    case 'array':
      return checkItems(value, type, (item) => checkValue(item, type.element, read));
    case 'ListNode':
      return isNull(value) ? [] : checkItems(value, type, checkInt);
    case 'TreeNode':
      return isNull(value)
        ? []
        : checkLevels(checkItems(value, type, (item) => (isNull(item) ? null : checkInt(item))));
    default:
      return checkScalar(read(value, type.kind), type.kind);
  }
}

/** JSON with 64-bit integers in full. */
export function valueToJson(value: Value, { scalar }: ValueType): string {
  const write = (item: Value): string => (Array.isArray(item) ? `[${item.map(write).join(',')}]` : String(item));
  return scalar === 'long' ? write(value) : JSON.stringify(value);
}

/** `JSON.parse`, except that an integer too long for a number becomes a bigint. */
export function parseExactJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) ? `{"$bigint":"${token}"}` : token,
  );
  return JSON.parse(marked, (_key, value) => (value?.$bigint ? BigInt(value.$bigint) : value));
}
