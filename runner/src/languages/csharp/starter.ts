import { type Method, nodesUsedBy, type Signature, typeName, type ValueType } from '../../model/signature.ts';

export const NODE_TYPES = {
  ListNode: `public class ListNode {
    public int val;
    public ListNode next;
    public ListNode(int val = 0, ListNode next = null) { this.val = val; this.next = next; }
}`,
  TreeNode: `public class TreeNode {
    public int val;
    public TreeNode left, right;
    public TreeNode(int val = 0, TreeNode left = null, TreeNode right = null) {
        this.val = val; this.left = left; this.right = right;
    }
}`,
};

const ZEROS = {
  int: '0',
  long: '0',
  double: '0.0',
  bool: 'false',
  string: '""',
  char: "' '",
  ListNode: 'null',
  TreeNode: 'null',
};

function bodyFor(type: ValueType): string {
  if (type.kind === 'void') return '';
  return `        return ${type.kind === 'array' ? `new ${typeName(type).replace('[]', '[0]')}` : ZEROS[type.kind]};\n`;
}

function headOf({ name, parameters }: Method): string {
  return `${name}(${parameters.map((parameter) => `${typeName(parameter.type)} ${parameter.name}`).join(', ')})`;
}

function methodOf(method: Method): string {
  return `    public ${typeName(method.returns)} ${headOf(method)} {\n${bodyFor(method.returns)}    }\n`;
}

export function starter(signature: Signature): string {
  const { name, methods } = signature;
  const nodes = nodesUsedBy(signature).map(
    (type) => `${`This class is supplied:\n${NODE_TYPES[type]}`.replace(/^/gm, '// ')}\n\n`,
  );
  const members = methods
    ? [`    public ${headOf(signature)} {\n    }\n`, ...methods.map(methodOf)]
    : [methodOf(signature)];
  return `using System;\n\n${nodes.join('')}public class ${methods ? name : 'Solution'} {\n${members.join('\n')}}\n`;
}
