import { CompileError } from '../../model/submission.ts';
import { buildExecutable } from '../c/gcc.ts';
import { mendIncludes } from '../c/includes.ts';
import type { Artifact, Build } from '../language.ts';
import { buildFunction } from './function.ts';
import { commonHeader } from './header.ts';
import { included } from './implicit.ts';

export const STANDARD = '-std=gnu++20';

/** Options that may cure a failure, because the judge that the solution was written for had another compiler. */
interface Remedy {
  symptom: RegExp;
  options(build: Build, errors: string): string[];
}

/** Until GCC 13, most headers brought these types with them. */
const FIXED_WIDTH_TYPES: Remedy = {
  symptom: /error: .*\bu?int(_fast|_least)?(8|16|32|64)_t\b/,
  options: () => ['-include', 'cstdint'],
};

/** Clang and Visual C++ let a member be named like its type, as in `stack<int> stack`. */
const MEMBER_NAMED_LIKE_A_TYPE: Remedy = { symptom: /error: .*changes meaning of/, options: () => ['-fpermissive'] };

/** Calls that the standard headers bring with them here, but not on Windows. */
const UNIX_CALL = /\b(access|alarm|brk|close|dup|fork|index|link|nice|pause|pipe|read|rindex|sleep|sync|write)\b/g;
const REDECLARED = /error: .*different kind of (entity|symbol).*/g;

/** The solution's `int link[N]` gets another name, once the system has declared its own. */
const GLOBAL_NAMED_LIKE_A_UNIX_CALL: Remedy = {
  symptom: new RegExp(`error: .*${UNIX_CALL.source}.*different kind of`),
  options(build, errors) {
    const names = new Set(errors.match(REDECLARED)?.join('\n').match(UNIX_CALL));
    const renamings = [...names].map((name) => `#define ${name} umpire_${name}`);
    return included(build, 'names.h', ['#include <cstring>', '#include <unistd.h>', ...renamings].join('\n'));
  },
};

/** Names such as `data` and `visit` did not yet clash with the library's, and `cin >> s + 1` and `gets` were allowed. */
const NEEDS_OLDER =
  /reference to \S+ is ambiguous|before .(concept|requires).|error: .*\b(gets|random_shuffle)\b|(operator>>|invalid operands).*istream.*char ?\*/;
const NEEDS_NEWER = /[Cc]\+\+(23|2b)|not a member of .std\b|no member named .(contains|.* in namespace .std\b)/;

const OTHER_STANDARDS: Remedy[] = [
  ...['17', '14', '11'].map((year) => ({ symptom: NEEDS_OLDER, options: () => [`-std=gnu++${year}`] })),
  { symptom: NEEDS_NEWER, options: () => ['-std=gnu++2b'] },
];

export async function buildProgram(build: Build): Promise<Artifact> {
  const extra = mendIncludes(build);
  extra.push(...(await commonHeader(build)));
  const untried = new Set([
    FIXED_WIDTH_TYPES,
    MEMBER_NAMED_LIKE_A_TYPE,
    GLOBAL_NAMED_LIKE_A_UNIX_CALL,
    ...(build.flags.findLast((flag) => flag.startsWith('-std=')) === STANDARD ? OTHER_STANDARDS : []),
  ]);
  let first: CompileError | undefined;
  for (;;) {
    try {
      if (build.codeCases) return await (await import('../c/code/build.ts')).buildCases(build, 'c++', extra);
      await (build.signature ? buildFunction(build, build.signature, extra) : buildExecutable(build, 'c++', extra));
      return {};
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      first ??= error;
      const remedy = [...untried].find(({ symptom }) => symptom.test(error.message));
      if (!remedy) throw first;
      untried.delete(remedy);
      extra.push(...remedy.options(build, error.message));
    }
  }
}
