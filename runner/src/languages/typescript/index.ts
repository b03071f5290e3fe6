import type { BaseType, ValueType } from '../../model/signature.ts';
import { nodeLanguage } from '../javascript/node.ts';
import { starterOf } from '../javascript/starter.ts';
import type { Language } from '../language.ts';

const TYPES: Record<BaseType, string> = {
  int: 'number',
  long: 'number | bigint',
  double: 'number',
  bool: 'boolean',
  string: 'string',
  char: 'string',
  ListNode: 'ListNode | null',
  TreeNode: 'TreeNode | null',
  void: 'void',
};

function typeOf({ scalar, depth }: ValueType): string {
  return (TYPES[scalar].includes('|') && depth > 0 ? `(${TYPES[scalar]})` : TYPES[scalar]) + '[]'.repeat(depth);
}

export const typescript: Language = nodeLanguage({
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  selfTest:
    "import { readFileSync } from 'node:fs';\n" +
    "const [a, b]: number[] = readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
  starter: (signature) => starterOf(signature, (type) => `: ${typeOf(type)}`, 'export '),
});
