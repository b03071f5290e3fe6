import {
  type BaseType,
  type Method,
  NODE_LINKS,
  type NodeName,
  nodesUsedBy,
  type Signature,
  type ValueType,
} from '../../model/signature.ts';

const TYPES: Record<BaseType, [name: string, zero: string]> = {
  int: ['int', '0'],
  long: ['long', '0'],
  double: ['double', '0'],
  bool: ['boolean', 'false'],
  string: ['String', '""'],
  char: ['char', "' '"],
  ListNode: ['ListNode', 'null'],
  TreeNode: ['TreeNode', 'null'],
  void: ['void', ''],
};

function typeOf({ scalar, depth }: ValueType): string {
  return TYPES[scalar][0] + '[]'.repeat(depth);
}

function nodeComment(name: NodeName): string {
  const fields = ['int val', ...NODE_LINKS[name].map((link) => `${name} ${link}`)];
  const constructors = `${name}(), ${name}(val) and ${name}(val, ${NODE_LINKS[name].join(', ')})`;
  return `// This class is supplied, with the constructors ${constructors}:\n// class ${name} { ${fields.join('; ')}; }\n\n`;
}

function headOf({ name, parameters }: Method): string {
  return `${name}(${parameters.map((parameter) => `${typeOf(parameter.type)} ${parameter.name}`).join(', ')})`;
}

function methodOf(method: Method): string {
  const { returns, result } = method;
  const zero = returns.kind === 'array' ? `new ${typeOf(returns)} {}` : TYPES[returns.kind][1];
  const body = result ? `// Change ${result} in place.` : zero && `return ${zero};`;
  return `    public ${typeOf(returns)} ${headOf(method)} {\n${body && `        ${body}\n`}    }\n`;
}

export function starter(signature: Signature): string {
  const { name, methods } = signature;
  const nodes = nodesUsedBy(signature).map(nodeComment);
  const members = methods
    ? [`    public ${headOf(signature)} {\n    }\n`, ...methods.map(methodOf)]
    : [methodOf(signature)];
  return `${nodes.join('')}class ${methods ? name : 'Solution'} {\n${members.join('\n')}}\n`;
}
