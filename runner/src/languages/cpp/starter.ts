import { type Method, nodesUsedBy, type Signature, type ValueType } from '../../model/signature.ts';

const TYPES = {
  int: 'int',
  long: 'long long',
  double: 'double',
  bool: 'bool',
  string: 'string',
  char: 'char',
  ListNode: 'ListNode*',
  TreeNode: 'TreeNode*',
  void: 'void',
};

export const NODES = {
  ListNode: `struct ListNode {
    int val;
    ListNode *next;
    ListNode() : ListNode(0) {}
    ListNode(int x, ListNode *next = nullptr) : val(x), next(next) {}
};`,
  TreeNode: `struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode() : TreeNode(0) {}
    TreeNode(int x, TreeNode *left = nullptr, TreeNode *right = nullptr) : val(x), left(left), right(right) {}
};`,
};

const KEYWORD =
  /^(and|auto|bool|break|case|catch|char|class|const|continue|default|delete|do|double|else|enum|export|float|for|friend|goto|if|int|long|namespace|new|not|operator|or|private|public|register|return|short|signed|static|struct|switch|template|this|throw|try|union|unsigned|using|void|while|xor)$/;

/** A method such as `delete` or `union` cannot have that very name. */
export function nameOf(name: string): string {
  return name.replace(KEYWORD, '$&_');
}

function typeOf(type: ValueType): string {
  return type.kind === 'array' ? `vector<${typeOf(type.element)}>` : TYPES[type.kind];
}

function parametersOf({ parameters, result }: Method): string {
  return parameters.map(({ name, type }) => `${typeOf(type)}${name === result ? '&' : ''} ${nameOf(name)}`).join(', ');
}

function definitionOf(method: Method): string {
  const body = method.returns.kind === 'void' ? '' : '    return {};\n';
  return `${typeOf(method.returns)} ${nameOf(method.name)}(${parametersOf(method)}) {\n${body}}`;
}

function classOf(signature: Signature, methods: Method[]): string {
  const members = [`${signature.name}(${parametersOf(signature)}) {\n}`, ...methods.map(definitionOf)];
  return `class ${signature.name} {\npublic:\n${members.join('\n\n').replace(/^(?=.)/gm, '    ')}\n};`;
}

export function starter(signature: Signature): string {
  const nodes = nodesUsedBy(signature).map(
    (name) => `${`This type is supplied:\n${NODES[name]}`.replace(/^/gm, '// ')}\n\n`,
  );
  const code = signature.methods ? classOf(signature, signature.methods) : definitionOf(signature);
  return `#include <string>\n#include <vector>\n\nusing namespace std;\n\n${nodes.join('')}${code}\n`;
}
