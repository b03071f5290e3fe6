import { dirname, isAbsolute, join } from 'node:path';
import type { Probe, Toolchain } from '../language.ts';

interface TargetInfo {
  compilerVersion: string;
  paths: { runtimeLibraryPaths: string[]; runtimeResourcePath: string };
}

function findOrNothing(probe: Probe, name: string): string {
  try {
    return probe.find(name);
  } catch {
    return '';
  }
}

/** The libbacktrace that comes with GCC. Without it, a crash has no stack trace. */
async function locateTracer(probe: Probe): Promise<Record<string, string>> {
  const gcc = findOrNothing(probe, 'gcc');
  const pathOf = async (name: string): Promise<string> =>
    gcc && (await probe.run([gcc, `-print-file-name=${name}`])).trim();
  const [libbacktrace, backtraceHeader] = await Promise.all(['libbacktrace.a', 'include/backtrace.h'].map(pathOf));
  return isAbsolute(libbacktrace) && isAbsolute(backtraceHeader) ? { libbacktrace, backtraceHeader } : {};
}

export async function locateSwift(probe: Probe): Promise<Toolchain> {
  if (process.platform !== 'linux') throw new Error('Umpire builds Swift on Linux only');
  const printed = await probe.run([probe.program, '-print-target-info']);
  const { compilerVersion, paths }: TargetInfo = JSON.parse(
    printed.slice(printed.indexOf('{'), printed.lastIndexOf('}') + 1),
  );
  // The program on the PATH may be a version manager's shim.
  const prefix = dirname(dirname(paths.runtimeResourcePath));
  const frontend = join(prefix, 'bin/swift-frontend');
  const [runtime] = paths.runtimeLibraryPaths;
  const tracer = await locateTracer(probe);
  return {
    version: compilerVersion,
    facts: {
      frontend,
      autolink: join(prefix, 'bin/swift-autolink-extract'),
      clang: findOrNothing(probe, join(prefix, 'bin/clang')) || probe.find('clang'),
      lld: findOrNothing(probe, join(prefix, 'bin/ld.lld')),
      runtime,
      startup: join(runtime, process.arch === 'arm64' ? 'aarch64' : 'x86_64', 'swiftrt.o'),
      ...tracer,
    },
    // Its runtime reads the arguments from /proc/self/cmdline, and finds none if it cannot.
    runPaths: [...paths.runtimeLibraryPaths, '/proc/self'],
    buildPaths: [
      ...['bin', 'lib', 'libexec', 'include'].map((folder) => join(prefix, folder)),
      ...Object.values(tracer),
    ],
    watch: [probe.program, frontend],
  };
}
