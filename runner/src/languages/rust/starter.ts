import {
  type Method,
  nodesUsedBy,
  type Signature,
  spellingsOf,
  usesType,
  type ValueType,
} from '../../model/signature.ts';
import { NODES } from './nodes.ts';

const TYPES = {
  int: ['i32', '0'],
  long: ['i64', '0'],
  double: ['f64', '0.0'],
  bool: ['bool', 'false'],
  string: ['String', 'String::new()'],
  char: ['char', "' '"],
  ListNode: ['Option<Box<ListNode>>', 'None'],
  TreeNode: ['Option<Rc<RefCell<TreeNode>>>', 'None'],
  void: ['()', '()'],
};
const KEYWORD =
  /^(abstract|as|async|await|become|box|break|const|continue|do|dyn|else|enum|extern|final|fn|for|gen|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static|struct|trait|try|type|typeof|unsafe|use|virtual|where|while|yield)$/;

function typeOf(type: ValueType): string {
  return type.kind === 'array' ? `Vec<${typeOf(type.element)}>` : TYPES[type.kind][0];
}

function nameOf(name: string): string {
  return spellingsOf(name).snake.replace(KEYWORD, 'r#$&');
}

function parametersOf({ parameters, result }: Method): string[] {
  return parameters.map(({ name, type }) => `${nameOf(name)}: ${name === result ? '&mut ' : ''}${typeOf(type)}`);
}

function definitionOf(method: Method, receiver: string[] = []): string {
  const { name, returns } = method;
  const head = `fn ${nameOf(name)}(${[...receiver, ...parametersOf(method)].join(', ')})`;
  if (returns.kind === 'void') return `${head} {\n}`;
  return `${head} -> ${typeOf(returns)} {\n    ${returns.kind === 'array' ? 'Vec::new()' : TYPES[returns.kind][1]}\n}`;
}

function classOf(signature: Signature, methods: Method[]): string {
  const members = [
    `fn new(${parametersOf(signature).join(', ')}) -> Self {\n    Self {}\n}`,
    ...methods.map((method) => definitionOf(method, ['&mut self'])),
  ];
  return `struct ${signature.name} {}\n\nimpl ${signature.name} {\n${members.join('\n\n').replace(/^(?=.)/gm, '    ')}\n}`;
}

export function starter(signature: Signature): string {
  const imports = usesType(signature, 'TreeNode') ? ['use std::cell::RefCell;\nuse std::rc::Rc;'] : [];
  const nodes = nodesUsedBy(signature).map((name) =>
    `This type is supplied, with ${name}::new(val):\n${NODES[name]}`.replace(/^/gm, '// '),
  );
  const code = signature.methods ? classOf(signature, signature.methods) : definitionOf(signature);
  return `${[...imports, ...nodes, code].join('\n\n')}\n`;
}
