import {
  type BaseType,
  isNode,
  type Method,
  NODE_LINKS,
  type NodeName,
  nodesUsedBy,
  type Signature,
  type ValueType,
} from '../../model/signature.ts';

/** Each type's name and zero. */
const TYPES: Record<BaseType, [string, string]> = {
  int: ['Int', '0'],
  long: ['Int64', '0'],
  double: ['Double', '0'],
  bool: ['Bool', 'false'],
  string: ['String', '""'],
  char: ['Character', '" "'],
  ListNode: ['ListNode?', 'nil'],
  TreeNode: ['TreeNode?', 'nil'],
  void: ['Void', ''],
};
const KEYWORDS = new Set(
  `Any Self as associatedtype break case catch class continue default defer deinit do else enum extension fallthrough
  false fileprivate for func guard if import in init inout internal is let nil operator precedencegroup private protocol
  public repeat rethrows return self static struct subscript super switch throw throws true try typealias var where
  while`.split(/\s+/),
);

export function identifier(name: string): string {
  return KEYWORDS.has(name) ? `\`${name}\`` : name;
}

function nodeComment(node: NodeName): string {
  const links = NODE_LINKS[node];
  return [
    'This type is supplied:',
    `class ${node} {`,
    '    var val: Int',
    ...links.map((link) => `    var ${link}: ${node}?`),
    `    init(_ val: Int = 0, ${links.map((link) => `_ ${link}: ${node}? = nil`).join(', ')})`,
    '}',
  ]
    .map((line) => `// ${line}`)
    .join('\n');
}

function typeOf(type: ValueType): string {
  return type.kind === 'array' ? `[${typeOf(type.element)}]` : TYPES[type.kind][0];
}

/** Nodes are references, so they change in place without `inout`. */
export function needsInout({ parameters, result }: Method, index: number): boolean {
  return parameters[index].name === result && !isNode(parameters[index].type);
}

function parametersOf(method: Method): string {
  return method.parameters
    .map(
      ({ name, type }, index) => `_ ${identifier(name)}: ${needsInout(method, index) ? 'inout ' : ''}${typeOf(type)}`,
    )
    .join(', ');
}

function functionOf(method: Method): string {
  const { name, returns } = method;
  const head = `func ${identifier(name)}(${parametersOf(method)})`;
  if (returns.kind === 'void') return `${head} {\n}`;
  return `${head} -> ${typeOf(returns)} {\n    return ${returns.kind === 'array' ? '[]' : TYPES[returns.kind][1]}\n}`;
}

function classOf(signature: Signature, methods: Method[]): string {
  const members = [`init(${parametersOf(signature)}) {\n}`, ...methods.map(functionOf)].join('\n\n');
  return `class ${identifier(signature.name)} {\n${members.replace(/^(?=.)/gm, '    ')}\n}`;
}

export function starter(signature: Signature): string {
  const nodes = nodesUsedBy(signature);
  const declared = signature.methods ? classOf(signature, signature.methods) : functionOf(signature);
  return `${['import Foundation', ...nodes.map(nodeComment), declared].join('\n\n')}\n`;
}
