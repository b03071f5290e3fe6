/** <bits/stdc++.h> as solutions expect it, whatever the compiler and its library. */
import { compilerCommand } from '../c/gcc.ts';
import type { Build, BuildContext } from '../language.ts';

export const HEADER = 'bits/stdc++.h';
const INCLUDES_IT = /^\s*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/m;

/** For libc++, which has no such header. */
const STAND_INS = `algorithm any array bit bitset cctype cfloat charconv chrono cinttypes climits cmath compare complex
  concepts cstddef cstdint cstdio cstdlib cstring ctime deque format forward_list fstream functional iomanip iostream
  iterator limits list map memory numbers numeric optional queue random ranges regex set span sstream stack stdexcept
  string string_view tuple type_traits unordered_map unordered_set utility valarray variant vector`.split(/\s+/);

/** GCC 16 took <cassert> out of its own. */
const TEXT = `#if __has_include_next(<${HEADER}>)
#include_next <${HEADER}>
#else
${STAND_INS.map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif`).join('\n')}
#endif
#include <cassert>
`;

/**
 * GCC takes the precompiled header only for a file that includes it first, with no macro defined that would change it,
 * so no source means anything new. Otherwise it reads the plain one beside it.
 */
async function makeHeader(context: BuildContext): Promise<void> {
  context.write(HEADER, TEXT);
  if (context.toolchain.facts.family !== 'gcc') return;
  context.write('all.h', `#include <${HEADER}>\n`);
  await context.run([
    ...compilerCommand(context, ['-isystem', '.']),
    '-x',
    'c++-header',
    'all.h',
    '-o',
    `${HEADER}.gch`,
  ]);
  context.remove('all.h');
}

export async function offerHeader(build: Build): Promise<string[]> {
  return ['-isystem', await build.shared(TEXT, makeHeader)];
}

/** Options that offer the header, if a file includes it. */
export async function commonHeader(build: Build): Promise<string[]> {
  const isWanted = build.list('.').some((file) => INCLUDES_IT.test(build.read(file).toString()));
  return isWanted ? offerHeader(build) : [];
}
