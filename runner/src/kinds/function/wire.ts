/** What a driver reads on standard input. docs/architecture.md has the format. */
import { type BaseType, baseType, type Signature, type ValueType } from '../../model/signature.ts';
import type { Value } from '../../model/values.ts';
import { type Call, positionOf } from './calls.ts';

const INT = baseType('int');
const TREE_ENTRY_BYTES = 5;
const WIDTHS: Partial<Record<BaseType, number>> = { long: 8, double: 8, bool: 1, char: 1 };

function sizeOf(value: Value, type: ValueType): number {
  const items = value as Value[];
  if (type.kind === 'array') return items.reduce<number>((sum, item) => sum + sizeOf(item, type.element), 4);
  if (type.kind === 'ListNode') return 4 + 4 * items.length;
  if (type.kind === 'TreeNode') return 4 + TREE_ENTRY_BYTES * items.length;
  return type.kind === 'string' ? 4 + Buffer.byteLength(value as string) : (WIDTHS[type.kind] ?? 4);
}

function write(buffer: Buffer, at: number, value: Value, type: ValueType): number {
  const items = value as Value[];
  switch (type.kind) {
    case 'array':
    case 'ListNode': {
      const element = type.kind === 'array' ? type.element : INT;
      let next = buffer.writeInt32LE(items.length, at);
      for (const item of items) next = write(buffer, next, item, element);
      return next;
    }
    case 'TreeNode':
      return items.reduce<number>(
        (next, item) => buffer.writeInt32LE(Number(item), buffer.writeUInt8(Number(item !== null), next)),
        buffer.writeInt32LE(items.length, at),
      );
    case 'long':
      return buffer.writeBigInt64LE(BigInt(value as number), at);
    case 'double':
      return buffer.writeDoubleLE(value as number, at);
    case 'bool':
      return buffer.writeUInt8(Number(value), at);
    case 'char':
      return buffer.writeUInt8((value as string).charCodeAt(0), at);
    case 'string': {
      const size = buffer.write(value as string, at + 4);
      return buffer.writeInt32LE(size, at) + size;
    }
    default:
      return buffer.writeInt32LE(value as number, at);
  }
}

export function encodeCalls(calls: Call[], signature: Signature): Buffer {
  const argumentsOf = ({ method, values }: Call): [Value, ValueType][] =>
    method.parameters.map(({ type }, index) => [values[index], type]);
  const parts: [Value, ValueType][] = signature.methods
    ? [
        [calls.length, INT],
        ...calls.flatMap((call): [Value, ValueType][] => [[positionOf(call, signature), INT], ...argumentsOf(call)]),
      ]
    : argumentsOf(calls[0]);
  const buffer = Buffer.alloc(parts.reduce((sum, [value, type]) => sum + sizeOf(value, type), 0));
  let at = 0;
  for (const [value, type] of parts) at = write(buffer, at, value, type);
  return buffer;
}
