import { scriptAllowance } from '../allowances.ts';
import type { Language } from '../language.ts';
import { pythonLanguage } from './interpreter.ts';

export const python: Language = pythonLanguage(
  {
    id: 'python',
    name: 'Python',
    extensions: ['.py', '.py3'],
    programs: ['python3'],
    install: 'apt install python3 python3-numpy',
    allowance: scriptAllowance(32),
  },
  // Memory runs out first.
  () => 2 ** 30,
);
