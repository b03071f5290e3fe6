import { NO_ALLOWANCE } from '../../model/limits.ts';
import { compileCommand, launchExecutable, locateCompiler, translationUnits } from '../c/gcc.ts';
import type { Artifact, Build, Language } from '../language.ts';

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  companions: ['.h', '.hpp', '.hh'],
  entryHint: /\bmain\s*\(/,
  programs: ['g++', 'c++', 'clang++'],
  install: 'apt install g++',
  flags: ['-std=gnu++20', '-O2', '-DONLINE_JUDGE', '-pthread'],
  allowance: NO_ALLOWANCE,
  buildCost: 1,
  outOfMemory: /std::bad_alloc/,
  selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
  locate: (probe) => locateCompiler(probe, 'c++'),
  async build(build: Build): Promise<Artifact> {
    await build.run(compileCommand(build, 'c++', await translationUnits(build, 'c++')));
    return {};
  },
  launch: launchExecutable,
};
