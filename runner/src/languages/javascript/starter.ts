import {
  type BaseType,
  type Method,
  methodsOf,
  NODE_LINKS,
  type NodeName,
  nodesUsedBy,
  type Signature,
  type ValueType,
} from '../../model/signature.ts';

const ZEROS: Record<BaseType, string> = {
  int: '0',
  long: '0',
  double: '0',
  bool: 'false',
  string: "''",
  char: "' '",
  ListNode: 'null',
  TreeNode: 'null',
  void: '',
};

/** What follows a name of that type, which in JavaScript is nothing. */
type Annotate = (type: ValueType) => string;

function nodeComment(kind: NodeName): string {
  const fields = ['val', ...NODE_LINKS[kind]].map((field) => `this.${field} = ${field};`).join(' ');
  const parameters = NODE_LINKS[kind].map((link) => `${link} = null`).join(', ');
  return `// class ${kind} {\n//   constructor(val = 0, ${parameters}) { ${fields} }\n// }\n`;
}

function notes(signature: Signature): string {
  const kinds = nodesUsedBy(signature);
  const takesLong = methodsOf(signature).some(({ parameters }) =>
    parameters.some(({ type }) => type.scalar === 'long'),
  );
  const long = '// 64-bit integers arrive as numbers, or all as bigints if one in the case is beyond 2^53.\n';
  return kinds.map(nodeComment).join('') + (takesLong ? long : '');
}

/** `prefix` goes before the function or class. */
export function starterOf(signature: Signature, annotate: Annotate = () => '', prefix = ''): string {
  const parametersOf = ({ parameters }: Method): string =>
    parameters.map(({ name, type }) => name + annotate(type)).join(', ');
  const definition = (method: Method): string => {
    const { name, returns, result } = method;
    const zero = returns.kind === 'array' ? '[]' : ZEROS[returns.kind];
    const body = result ? `\n  // Change ${result} in place.\n` : zero && `\n  return ${zero};\n`;
    return `${name}(${parametersOf(method)})${annotate(returns)} {${body}}\n`;
  };
  if (!signature.methods) return `${notes(signature)}${prefix}function ${definition(signature)}`;
  const members = [`constructor(${parametersOf(signature)}) {}\n`, ...signature.methods.map(definition)];
  return `${notes(signature)}${prefix}class ${signature.name} {\n${members.join('\n').replace(/^(?=.)/gm, '  ')}}\n`;
}
