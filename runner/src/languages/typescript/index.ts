import type { ValueType } from '../../model/signature.ts';
import { nodeLanguage } from '../javascript/node.ts';
import { longNote, zeroOf } from '../javascript/starter.ts';
import type { Language } from '../language.ts';

const TYPES = { int: 'number', long: 'number | bigint', double: 'number', bool: 'boolean', string: 'string' };

function typeOf({ scalar, depth }: ValueType): string {
  return (scalar === 'long' && depth > 0 ? `(${TYPES.long})` : TYPES[scalar]) + '[]'.repeat(depth);
}

export const typescript: Language = nodeLanguage({
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  selfTest:
    "import { readFileSync } from 'node:fs';\n" +
    "const [a, b]: number[] = readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
  starter(signature) {
    const parameters = signature.parameters.map(({ name, type }) => `${name}: ${typeOf(type)}`).join(', ');
    const head = `export function ${signature.name}(${parameters}): ${typeOf(signature.returns)}`;
    return `${longNote(signature)}${head} {\n  return ${zeroOf(signature.returns)};\n}\n`;
  },
});
