import type { Signature, ValueType } from '../../model/signature.ts';

const TYPES = { int: 'Int', long: 'Int64', double: 'Double', bool: 'Bool', string: 'String' };
const ZEROS = { int: '0', long: '0', double: '0', bool: 'false', string: '""' };
const KEYWORDS = new Set(
  `Any Self as associatedtype break case catch class continue default defer deinit do else enum extension fallthrough
  false fileprivate for func guard if import in init inout internal is let nil operator precedencegroup private protocol
  public repeat rethrows return self static struct subscript super switch throw throws true try typealias var where
  while`.split(/\s+/),
);

export function identifier(name: string): string {
  return KEYWORDS.has(name) ? `\`${name}\`` : name;
}

function typeOf({ scalar, depth }: ValueType): string {
  return '['.repeat(depth) + TYPES[scalar] + ']'.repeat(depth);
}

export function starter({ name, parameters, returns }: Signature): string {
  const declared = parameters.map((parameter) => `_ ${identifier(parameter.name)}: ${typeOf(parameter.type)}`);
  const zero = returns.depth > 0 ? '[]' : ZEROS[returns.scalar];
  const head = `func ${identifier(name)}(${declared.join(', ')}) -> ${typeOf(returns)}`;
  return `import Foundation\n\n${head} {\n    return ${zero}\n}\n`;
}
