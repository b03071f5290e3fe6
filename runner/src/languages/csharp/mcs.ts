import type { Attempt, BuildContext } from '../language.ts';

/** No shared memory, no debugger started on a crash, and no polling for the collector in every loop. */
export const MONO_ENV = {
  MONO_DISABLE_SHARED_AREA: '1',
  MONO_DEBUG: 'no-gdb-backtrace',
  // Its warnings go to standard output otherwise, such as one for each thread whose priority it may not set.
  MONO_LOG_DEST: '/dev/null',
  MONO_THREADS_SUSPEND: 'preemptive',
};

/** Room enough that a usual build never collects garbage. */
const COMPILER_ENV = { ...MONO_ENV, MONO_GC_PARAMS: 'major=marksweep,nursery-size=64m' };

export function mcs(context: BuildContext, words: string[], files: string[]): Promise<Attempt> {
  const { mono, compiler } = context.toolchain.facts;
  const options = ['-codepage:utf8', '-warn:0', ...context.flags, ...words];
  return context.attempt([mono, compiler, ...options, ...files], { env: COMPILER_ENV });
}
