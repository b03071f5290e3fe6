import type { Signature, ValueType } from '../../model/signature.ts';

const TYPES = { int: 'int', long: 'int64', double: 'float64', bool: 'bool', string: 'string' };
const ZEROS = { int: '0', long: '0', double: '0.0', bool: 'false', string: '""' };

function typeOf({ scalar, depth }: ValueType): string {
  return '[]'.repeat(depth) + TYPES[scalar];
}

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `${parameter.name} ${typeOf(parameter.type)}`).join(', ');
  const zero = returns.depth > 0 ? `${typeOf(returns)}{}` : ZEROS[returns.scalar];
  return `package main\n\nfunc ${name}(${declared}) ${typeOf(returns)} {\n\treturn ${zero}\n}\n`;
}
