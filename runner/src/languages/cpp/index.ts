import { NO_ALLOWANCE } from '../../model/limits.ts';
import { CompileError } from '../../model/submission.ts';
import { buildExecutable, launchExecutable, locateCompiler } from '../c/gcc.ts';
import type { Artifact, Build, Language } from '../language.ts';
import { buildFunction, starter } from './function.ts';
import { precompiledHeader } from './header.ts';

const STANDARD = '-std=gnu++20';

/** Sites offer these too, where globals called `data`, `visit` or `ranges` do not yet clash with the library's names. */
const OLDER_STANDARDS = ['-std=gnu++17', '-std=gnu++14', '-std=gnu++11'];
const NEEDS_OLDER =
  /reference to \S+ is ambiguous|before .(concept|requires).|.gets. was not declared|undeclared identifier .gets./;

async function build(workshop: Build): Promise<Artifact> {
  const compile = (extra: string[]): Promise<void> =>
    workshop.signature ? buildFunction(workshop, workshop.signature, extra) : buildExecutable(workshop, 'c++', extra);
  const options = [
    await precompiledHeader(workshop),
    ...(workshop.flags.includes(STANDARD) ? OLDER_STANDARDS.map((flag) => [flag]) : []),
  ];
  const errors: CompileError[] = [];
  for (const extra of options) {
    try {
      await compile(extra);
      return {};
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      errors.push(error);
      if (!NEEDS_OLDER.test(error.message)) break;
    }
  }
  throw errors[0];
}

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  companions: ['.h', '.hpp', '.hh'],
  entryHint: /\bmain\s*\(/,
  programs: ['g++', 'c++', 'clang++'],
  install: 'apt install g++',
  flags: [STANDARD, '-O2', '-DONLINE_JUDGE', '-pthread'],
  allowance: NO_ALLOWANCE,
  buildCost: 1,
  outOfMemory: /std::bad_alloc/,
  selfTest: '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
  locate: (probe) => locateCompiler(probe, 'c++'),
  build,
  launch: launchExecutable,
  starter,
};
