import {
  type BaseType,
  type Method,
  nodesUsedBy,
  type Signature,
  spellingsOf,
  type ValueType,
} from '../../model/signature.ts';

/** Each type's name and zero. */
const TYPES: Record<BaseType, [string, string]> = {
  int: ['int', '0'],
  long: ['int64', '0'],
  double: ['float64', '0.0'],
  bool: ['bool', 'false'],
  string: ['string', '""'],
  char: ['byte', "' '"],
  ListNode: ['*ListNode', 'nil'],
  TreeNode: ['*TreeNode', 'nil'],
  void: ['', ''],
};
const KEYWORDS = `break case chan const continue default defer else fallthrough for func go goto if import interface map
  package range return select struct switch type var`.split(/\s+/);

export const NODE_TYPES = {
  ListNode: 'type ListNode struct {\n    Val  int\n    Next *ListNode\n}',
  TreeNode: 'type TreeNode struct {\n    Val   int\n    Left  *TreeNode\n    Right *TreeNode\n}',
};

function typeOf(type: ValueType): string {
  return type.kind === 'array' ? `[]${typeOf(type.element)}` : TYPES[type.kind][0];
}

function parametersOf({ parameters }: Method): string {
  return parameters.map(({ name, type }) => `${name}${KEYWORDS.includes(name) ? '_' : ''} ${typeOf(type)}`).join(', ');
}

function functionOf(head: string, method: Method): string {
  const { returns } = method;
  const start = `func ${head}(${parametersOf(method)})`;
  if (returns.kind === 'void') return `${start} {\n}`;
  const zero = returns.kind === 'array' ? `${typeOf(returns)}{}` : TYPES[returns.kind][1];
  return `${start} ${typeOf(returns)} {\n\treturn ${zero}\n}`;
}

function declarationsOf(signature: Signature): string[] {
  const { name, methods } = signature;
  if (!methods) return [functionOf(KEYWORDS.includes(name) ? spellingsOf(name).pascal : name, signature)];
  return [
    `type ${name} struct {\n}`,
    `func Constructor(${parametersOf(signature)}) ${name} {\n\treturn ${name}{}\n}`,
    ...methods.map((method) => functionOf(`(this *${name}) ${spellingsOf(method.name).pascal}`, method)),
  ];
}

export function starter(signature: Signature): string {
  const nodes = nodesUsedBy(signature).map((node) =>
    `This type is supplied:\n${NODE_TYPES[node]}`.replace(/^/gm, '// '),
  );
  return `${['package main', ...nodes, ...declarationsOf(signature)].join('\n\n')}\n`;
}
