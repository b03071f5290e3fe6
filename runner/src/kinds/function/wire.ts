import type { Scalar, Signature } from '../../model/signature.ts';
import type { Arguments, Value } from '../../model/values.ts';

const WIDTHS: Record<Scalar, number> = { int: 4, long: 8, double: 8, bool: 1, string: 4 };

function sizeOf(value: Value, scalar: Scalar): number {
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + sizeOf(item, scalar), 4);
  return WIDTHS[scalar] + (typeof value === 'string' ? Buffer.byteLength(value) : 0);
}

function write(buffer: Buffer, at: number, value: Value, scalar: Scalar): number {
  if (Array.isArray(value)) {
    return value.reduce<number>(
      (next, item) => write(buffer, next, item, scalar),
      buffer.writeInt32LE(value.length, at),
    );
  }
  switch (scalar) {
    case 'int':
      return buffer.writeInt32LE(value as number, at);
    case 'long':
      return buffer.writeBigInt64LE(BigInt(value), at);
    case 'double':
      return buffer.writeDoubleLE(value as number, at);
    case 'bool':
      return buffer.writeUInt8(Number(value), at);
    case 'string': {
      const size = buffer.write(value as string, at + 4);
      return buffer.writeInt32LE(size, at) + size;
    }
  }
}

/**
 * What a driver reads on standard input: the arguments in order, little-endian. An int is 4 bytes, a long or a double
 * 8 and a bool 1. A string or an array is a 4-byte count and then its UTF-8 bytes or its elements.
 */
export function encodeArguments(values: Arguments, { parameters }: Signature): Buffer {
  const buffer = Buffer.alloc(parameters.reduce((sum, { name, type }) => sum + sizeOf(values[name], type.scalar), 0));
  let at = 0;
  for (const { name, type } of parameters) at = write(buffer, at, values[name], type.scalar);
  return buffer;
}
