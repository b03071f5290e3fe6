import type { Signature, ValueType } from '../../model/signature.ts';

const TYPES = { int: 'int', long: 'long', double: 'double', bool: 'boolean', string: 'String' };
const ZEROS = { int: '0', long: '0', double: '0', bool: 'false', string: '""' };

function typeOf({ scalar, depth }: ValueType): string {
  return TYPES[scalar] + '[]'.repeat(depth);
}

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `${typeOf(parameter.type)} ${parameter.name}`).join(', ');
  const zero = returns.depth > 0 ? `new ${typeOf(returns)} {}` : ZEROS[returns.scalar];
  return `class Solution {\n    public ${typeOf(returns)} ${name}(${declared}) {\n        return ${zero};\n    }\n}\n`;
}
