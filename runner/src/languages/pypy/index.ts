import { scriptAllowance } from '../allowances.ts';
import type { Language } from '../language.ts';
import { pythonLanguage } from '../python/interpreter.ts';

/** PyPy turns its recursion limit into a stack size, at about this many bytes a level, and crashes past the real one. */
const BYTES_A_LEVEL = 800;

export const pypy: Language = pythonLanguage(
  {
    id: 'pypy',
    name: 'PyPy',
    extensions: ['.pypy', '.py', '.py3'],
    programs: ['pypy3'],
    install: 'apt install pypy3',
    allowance: scriptAllowance(128),
  },
  (memoryMb) => Math.floor((Math.min(memoryMb, 2000) * 2 ** 20) / BYTES_A_LEVEL),
);
