import { NO_ALLOWANCE } from '../../model/limits.ts';
import { C_CONVENTIONS, HEADERS } from '../c/conventions.ts';
import { locateCompiler } from '../c/gcc.ts';
import { unpromisedNames } from '../c/names.ts';
import { SANITIZER } from '../c/sanitizer/index.ts';
import type { Language } from '../language.ts';
import { launchExecutable } from '../steps.ts';
import { buildProgram, STANDARD } from './build.ts';
import { starter } from './starter.ts';

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  companions: HEADERS,
  links: ['.c'],
  conventions: { ...C_CONVENTIONS, namesakes: unpromisedNames },
  programs: ['g++', 'c++', 'clang++'],
  install: 'apt install g++',
  flags: [STANDARD, '-O2', '-DONLINE_JUDGE', '-pthread'],
  allowance: NO_ALLOWANCE,
  sanitizer: SANITIZER,
  code: { hasExceptions: true, isCompiled: true },
  buildCost: 1,
  outOfMemory: /std::bad_alloc/,
  selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
  locate: (probe) => locateCompiler(probe, 'c++'),
  build: buildProgram,
  launch: launchExecutable,
  starter,
};
