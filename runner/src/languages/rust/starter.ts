import type { Signature, ValueType } from '../../model/signature.ts';

const TYPES = { int: 'i32', long: 'i64', double: 'f64', bool: 'bool', string: 'String' };
const ZEROS = { int: '0', long: '0', double: '0.0', bool: 'false', string: 'String::new()' };

function typeOf({ scalar, depth }: ValueType): string {
  return 'Vec<'.repeat(depth) + TYPES[scalar] + '>'.repeat(depth);
}

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `${parameter.name}: ${typeOf(parameter.type)}`).join(', ');
  const zero = returns.depth > 0 ? 'Vec::new()' : ZEROS[returns.scalar];
  return `fn ${name}(${declared}) -> ${typeOf(returns)} {\n    ${zero}\n}\n`;
}
