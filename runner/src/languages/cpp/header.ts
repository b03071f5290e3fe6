import { compilerCommand } from '../c/gcc.ts';
import type { Build } from '../language.ts';

const HEADER = 'bits/stdc++.h';
const INCLUDES_IT = /^\s*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/m;

/**
 * Options that offer the compiler a precompiled <bits/stdc++.h>. It takes that only for a file that includes the
 * header first, with no macro defined that would change it, so no source means anything new.
 */
export async function precompiledHeader(build: Build): Promise<string[]> {
  const isWanted =
    build.toolchain.facts.family === 'gcc' &&
    build.sources.some((source) => INCLUDES_IT.test(build.read(source).toString()));
  if (!isWanted) return [];
  const folder = await build.shared(HEADER, async (workshop) => {
    workshop.write('all.h', `#include <${HEADER}>\n`);
    // Where the precompiled one will not do, the compiler looks for the header beside it.
    workshop.write(HEADER, `#include_next <${HEADER}>\n`);
    await workshop.run([...compilerCommand(workshop), '-x', 'c++-header', 'all.h', '-o', `${HEADER}.gch`]);
    workshop.remove('all.h');
  });
  return ['-isystem', folder];
}
