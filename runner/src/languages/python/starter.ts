import {
  type BaseType,
  type Method,
  NODE_LINKS,
  type NodeName,
  nodesUsedBy,
  type Signature,
} from '../../model/signature.ts';

const BODIES: Record<BaseType, string> = {
  int: 'return 0',
  long: 'return 0',
  double: 'return 0.0',
  bool: 'return False',
  string: 'return ""',
  char: 'return " "',
  ListNode: 'return None',
  TreeNode: 'return None',
  void: 'pass',
};

function nodeComment(kind: NodeName): string {
  const lines = [
    `class ${kind}:`,
    `    def __init__(self, val=0, ${NODE_LINKS[kind].map((link) => `${link}=None`).join(', ')}):`,
    ...['val', ...NODE_LINKS[kind]].map((field) => `        self.${field} = ${field}`),
  ];
  return `${lines.map((line) => `# ${line}\n`).join('')}\n`;
}

function definition({ name, parameters, returns, result }: Method, first: string[] = []): string {
  const body = returns.kind === 'array' ? 'return []' : BODIES[returns.kind];
  const note = result ? `    # Change ${result} in place.\n` : '';
  return `def ${name}(${[...first, ...parameters.map((parameter) => parameter.name)].join(', ')}):\n${note}    ${body}\n`;
}

export function declaration(signature: Signature): string {
  if (!signature.methods) return definition(signature);
  const methods = [{ ...signature, name: '__init__' }, ...signature.methods].map((method) =>
    definition(method, ['self']),
  );
  return `class ${signature.name}:\n${methods.join('\n').replace(/^(?=.)/gm, '    ')}`;
}

export function starter(signature: Signature): string {
  const kinds = nodesUsedBy(signature);
  return kinds.map(nodeComment).join('') + declaration(signature);
}
