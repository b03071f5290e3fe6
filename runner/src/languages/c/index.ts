import { NO_ALLOWANCE } from '../../model/limits.ts';
import type { Artifact, Build, Language } from '../language.ts';
import { launchExecutable } from '../steps.ts';
import { C_CONVENTIONS, HEADERS } from './conventions.ts';
import { buildExecutable, locateCompiler } from './gcc.ts';
import { mendIncludes } from './includes.ts';
import { SANITIZER } from './sanitizer/index.ts';

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  companions: HEADERS,
  conventions: C_CONVENTIONS,
  programs: ['gcc', 'cc', 'clang'],
  install: 'apt install gcc libc6-dev',
  flags: ['-std=gnu17', '-O2', '-DONLINE_JUDGE', '-pthread', '-lm'],
  allowance: NO_ALLOWANCE,
  sanitizer: SANITIZER,
  code: { hasExceptions: false, isCompiled: true },
  buildCost: 0.1,
  selfTest: '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n',
  locate: (probe) => locateCompiler(probe, 'c'),
  async build(build: Build): Promise<Artifact> {
    if (build.codeCases) return (await import('./code/build.ts')).buildCases(build, 'c', mendIncludes(build));
    await buildExecutable(build, 'c', mendIncludes(build));
    return {};
  },
  launch: launchExecutable,
};
