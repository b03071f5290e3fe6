import { type BaseType, type Method, type Signature, usesType } from '../../model/signature.ts';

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
const LINKS = { ListNode: ['next'], TreeNode: ['left', 'right'] };

function nodeComment(kind: keyof typeof LINKS): string {
  const lines = [
    `class ${kind}:`,
    `    def __init__(self, val=0, ${LINKS[kind].map((link) => `${link}=None`).join(', ')}):`,
    ...['val', ...LINKS[kind]].map((field) => `        self.${field} = ${field}`),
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
  const kinds = (['ListNode', 'TreeNode'] as const).filter((kind) => usesType(signature, kind));
  return kinds.map(nodeComment).join('') + declaration(signature);
}
