import { dirname, join } from 'node:path';
import { CompileError } from '../../model/submission.ts';
import type { Attempt, Build, BuildContext, Probe, Toolchain } from '../language.ts';
import { asArgument } from '../steps.ts';
import { addImplicitUsings, encloseNamespaces } from './modern.ts';
import { LAUNCHER, type Platform } from './platform.ts';

/** No shared memory, no debugger started on a crash, and no polling for the collector in every loop. */
const MONO_ENV = {
  MONO_DISABLE_SHARED_AREA: '1',
  MONO_DEBUG: 'no-gdb-backtrace',
  // Its warnings go to standard output otherwise, such as one for each thread whose priority it may not set.
  MONO_LOG_DEST: '/dev/null',
  MONO_THREADS_SUSPEND: 'preemptive',
};

/** Room enough that a usual build never collects garbage. */
const COMPILER_ENV = { ...MONO_ENV, MONO_GC_PARAMS: 'major=marksweep,nursery-size=64m' };
/** The share of the memory limit at which the collector stops letting the heap grow freely. */
const HEAP_SHARE = 0.6;
const ONE_OF_SEVERAL_MAINS = /^(?:\.\/)?(.+)\(\d+,\d+\): error CS0017: .*`([^`]+)\.Main\(.*$/gm;
const MAYBE_NEWER_SYNTAX = /: error CS(1525|1644|5001):/;
const VERSION_NOTE =
  'Mono compiles most of C# 7: no local functions or async Main, and no top-level statements or records, which need C# 9 and the .NET SDK.';

/** The note follows the first error, because newer syntax sets off more of them than feedback shows. */
function withVersionNote(log: string): string {
  return MAYBE_NEWER_SYNTAX.test(log) ? log.replace(/$/m, `\n${VERSION_NOTE}`) : log;
}

async function locate(probe: Probe): Promise<Toolchain> {
  const mono = probe.realPath(probe.find('mono'));
  const prefix = dirname(dirname(mono));
  const compiler = probe.realPath(join(prefix, 'lib/mono/4.5/mcs.exe'));
  const settings = prefix === '/usr' ? '/etc/mono' : join(prefix, 'etc/mono');
  return {
    version: `${(await probe.run([mono, compiler, '--version'])).trim()}, C# 7`,
    facts: { mono, compiler },
    // It finds the bounds of its stack in /proc/self/maps, and aborts if it cannot.
    runPaths: [mono, join(prefix, 'lib'), settings, '/proc/self'],
    buildPaths: [],
    watch: [mono, compiler],
  };
}

function mcs(context: BuildContext, words: string[], files: string[]): Promise<Attempt> {
  const { mono, compiler } = context.toolchain.facts;
  const options = ['-codepage:utf8', '-warn:0', ...context.flags, ...words];
  return context.attempt([mono, compiler, ...options, ...files], { env: COMPILER_ENV });
}

async function compile(build: Build, common: string[], supplied: string[]): Promise<void> {
  const words = [...common, '-debug'];
  const chooseMain = (_: Build, log: string): boolean => {
    const mains = Array.from(log.matchAll(ONE_OF_SEVERAL_MAINS), ([, file, type]) => ({ file, type }));
    if (mains.length > 0) words.push(`-main:${build.chooseEntry(mains, ({ file }) => file).type}`);
    return mains.length > 0;
  };
  const attempt = (): Promise<Attempt> => mcs(build, words, [...build.sources.map(asArgument), ...supplied]);

  let { ok, log } = await attempt();
  const remedies = new Set([encloseNamespaces, addImplicitUsings, chooseMain]);
  while (!ok) {
    const remedy = [...remedies].find((mend) => mend(build, log));
    if (!remedy) throw new CompileError(withVersionNote(log));
    remedies.delete(remedy);
    ({ ok, log } = await attempt());
  }
}

export const mono: Platform = {
  locate,
  compile,
  async compileLauncher(context, files) {
    const { ok, log } = await mcs(context, [`-out:${LAUNCHER}`], files);
    if (!ok) throw new CompileError(log);
  },
  launch({ facts }, launcher, memoryMb) {
    const heap = `max-heap-size=${memoryMb}m,soft-heap-limit=${Math.ceil(memoryMb * HEAP_SHARE)}m`;
    return {
      argv: [facts.mono, '--debug', launcher],
      env: { ...MONO_ENV, MONO_GC_PARAMS: `major=marksweep,no-concurrent-sweep,${heap}` },
    };
  },
};
