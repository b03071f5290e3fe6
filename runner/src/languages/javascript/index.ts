import type { Language } from '../language.ts';
import { nodeLanguage } from './node.ts';
import { starterOf } from './starter.ts';

export const javascript: Language = nodeLanguage({
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  selfTest: "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);\n",
  starter: (signature) => starterOf(signature),
});
