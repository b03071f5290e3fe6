import { elementOf, type Scalar, type Signature, typeName, type ValueType } from './signature.ts';

/** An argument or return value of a function problem. A `long` is a bigint where a number could not hold it. */
export type Value = number | bigint | boolean | string | Value[];

export type Arguments = Record<string, Value>;

/** A value that does not fit its declared type. `path` leads to it. */
export class ValueError extends Error {
  readonly path: (string | number)[] = [];

  describe(): string {
    const place = this.path.map((step) => (typeof step === 'number' ? `[${step}]` : step)).join('');
    return place ? `${place}: ${this.message}` : this.message;
  }
}

const INTEGER_BITS = { int: 32, long: 64 };

function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'a mapping';
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

function checkScalar(value: unknown, scalar: Scalar): Value {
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
  throw new ValueError(`expected ${scalar}, got ${shown(value)}`);
}

function under(step: string | number, error: unknown): unknown {
  if (error instanceof ValueError) error.path.unshift(step);
  return error;
}

/** Turns a leaf into a value of its declared type, where the file's format could not know that type. */
export type LeafReader = (leaf: unknown, scalar: Scalar) => unknown;

export function checkValue(value: unknown, type: ValueType, read?: LeafReader): Value {
  if (type.depth === 0) return checkScalar(read ? read(value, type.scalar) : value, type.scalar);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    throw new ValueError(`expected ${typeName(type)}, got ${shown(value)}`);
  }
  const items = value as unknown[];
  const element = elementOf(type);
  const checked: Value[] = [];
  try {
    while (checked.length < items.length) checked.push(checkValue(items[checked.length], element, read));
  } catch (error) {
    throw under(checked.length, error);
  }
  return checked;
}

export function checkArguments(given: unknown, { parameters }: Signature, read?: LeafReader): Arguments {
  const names = parameters.map(({ name }) => name);
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new ValueError(`expected the arguments by name ({ ${names.join(', ')} }), got ${shown(given)}`);
  }
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown) throw under(unknown, new ValueError(`no such parameter; the function takes ${names.join(', ')}`));
  const entries = parameters.map(({ name, type }): [string, Value] => {
    if (!Object.hasOwn(given, name)) throw new ValueError(`the argument "${name}" is missing`);
    try {
      return [name, checkValue((given as Record<string, unknown>)[name], type, read)];
    } catch (error) {
      throw under(name, error);
    }
  });
  return Object.fromEntries(entries);
}

/** JSON with 64-bit integers in full. */
export function valueToJson(value: Value, { scalar }: ValueType): string {
  const write = (item: Value): string => (Array.isArray(item) ? `[${item.map(write).join(',')}]` : String(item));
  return scalar === 'long' ? write(value) : JSON.stringify(value);
}

export function argumentsToJson(values: Arguments, { parameters }: Signature): string {
  return `{${parameters.map(({ name, type }) => `"${name}":${valueToJson(values[name], type)}`).join(',')}}`;
}

/** `JSON.parse`, except that an integer too long for a number becomes a bigint. */
export function parseExactJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d{16,}$/.test(token) ? `{"$bigint":"${token}"}` : token,
  );
  return JSON.parse(marked, (_key, value) => (value?.$bigint ? BigInt(value.$bigint) : value));
}
