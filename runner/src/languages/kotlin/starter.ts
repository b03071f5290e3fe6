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
  int: ['Int', '0'],
  long: ['Long', '0'],
  double: ['Double', '0.0'],
  bool: ['Boolean', 'false'],
  string: ['String', '""'],
  char: ['Char', "' '"],
  ListNode: ['ListNode?', 'null'],
  TreeNode: ['TreeNode?', 'null'],
  void: ['Unit', ''],
};
const PRIMITIVES: BaseType[] = ['int', 'long', 'double', 'bool', 'char'];

function isPrimitiveArray({ scalar, depth }: ValueType): boolean {
  return depth === 1 && PRIMITIVES.includes(scalar);
}

function typeOf(type: ValueType): string {
  if (type.kind !== 'array') return TYPES[type.kind][0];
  return isPrimitiveArray(type) ? `${typeOf(type.element)}Array` : `Array<${typeOf(type.element)}>`;
}

function zeroOf(type: ValueType): string {
  if (type.kind !== 'array') return TYPES[type.kind][1];
  return isPrimitiveArray(type) ? `${typeOf(type.element).toLowerCase()}ArrayOf()` : 'arrayOf()';
}

/** Problems often call a parameter `val`. */
function quoted(name: string): string {
  return /^(as|fun|in|is|object|typealias|typeof|val|var|when)$/.test(name) ? `\`${name}\`` : name;
}

function nodeComment(name: NodeName): string {
  const links = NODE_LINKS[name].map((link) => `, var ${link}: ${name}? = null`).join('');
  return `// This class is supplied:\n// class ${name}(var \`val\`: Int = 0${links})\n\n`;
}

function parametersOf({ parameters }: Method): string {
  return `(${parameters.map(({ name, type }) => `${quoted(name)}: ${typeOf(type)}`).join(', ')})`;
}

function methodOf(method: Method): string {
  const { name, returns, result } = method;
  const zero = zeroOf(returns);
  const body = result ? `// Change ${result} in place.` : zero && `return ${zero}`;
  const head = `fun ${quoted(name)}${parametersOf(method)}${zero && `: ${typeOf(returns)}`}`;
  return `    ${head} {\n${body && `        ${body}\n`}    }\n`;
}

export function starter(signature: Signature): string {
  const { name, methods } = signature;
  const nodes = nodesUsedBy(signature).map(nodeComment);
  const head = methods ? name + parametersOf(signature) : 'Solution';
  return `${nodes.join('')}class ${head} {\n${(methods ?? [signature]).map(methodOf).join('\n')}}\n`;
}
