import type { Signature, ValueType } from '../../model/signature.ts';

const TYPES = { int: 'Int', long: 'Long', double: 'Double', bool: 'Boolean', string: 'String' };
const ZEROS = { int: '0', long: '0', double: '0.0', bool: 'false', string: '""' };

function isPrimitiveArray({ scalar, depth }: ValueType): boolean {
  return depth === 1 && scalar !== 'string';
}

function typeOf(type: ValueType): string {
  if (type.depth === 0) return TYPES[type.scalar];
  return isPrimitiveArray(type) ? `${TYPES[type.scalar]}Array` : `Array<${typeOf(type.element)}>`;
}

function zeroOf(type: ValueType): string {
  if (type.depth === 0) return ZEROS[type.scalar];
  return isPrimitiveArray(type) ? `${TYPES[type.scalar].toLowerCase()}ArrayOf()` : 'arrayOf()';
}

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `${parameter.name}: ${typeOf(parameter.type)}`).join(', ');
  return `class Solution {\n    fun ${name}(${declared}): ${typeOf(returns)} {\n        return ${zeroOf(returns)}\n    }\n}\n`;
}
