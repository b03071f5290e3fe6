import { join } from 'node:path';
import { type Command, type Language, OUT, type Probe, type Run, type Toolchain } from '../language.ts';
import { buildProgram } from './build.ts';
import { PYTHON_CONVENTIONS } from './conventions.ts';
import locateScript from './locate.py?raw';
import { starter } from './starter.ts';

/** Without `site`, which is slow. Isolated mode would ignore the hash seed in the environment. */
const RUN_OPTIONS = ['-s', '-S', '-B', '-X', 'utf8'];

async function locate(probe: Probe): Promise<Toolchain> {
  const lines = (await probe.run([probe.program, '-E', '-c', locateScript])).trim().split('\n');
  const found: { version: string; executable: string; paths: string[]; libraries: string; zones: string[] } =
    JSON.parse(lines.at(-1) ?? '');
  const { version, executable, paths, libraries, zones } = found;
  return {
    version,
    facts: { executable, paths: paths.join('\n') },
    // Since 3.14 it finds the bounds of its stack in /proc/self/maps, and assumes 4 MB if it cannot.
    runPaths: [
      executable,
      '/proc/self',
      ...paths,
      ...zones,
      ...(libraries ? [libraries] : []),
      ...(await probe.libraries(executable)),
    ],
    buildPaths: [],
    listPaths: paths,
    // Installing a package changes its folder, and so outdates results that failed for lack of it.
    watch: [executable, ...paths],
  };
}

/** PyPy cannot see the processor's cache size from inside, and would otherwise let garbage grow past the limit. */
function collectorSettings(memoryMb: number): Record<string, string> {
  return { PYPY_GC_NURSERY: '4MB', PYPY_GC_MAX_DELTA: `${Math.ceil(memoryMb / 16)}MB` };
}

type Particulars = Pick<Language, 'id' | 'name' | 'extensions' | 'programs' | 'install' | 'allowance'>;

/** What CPython and PyPy share. `depthOf` gives the recursion limit that a memory limit allows. */
export function pythonLanguage(particulars: Particulars, depthOf: (memoryMb: number) => number): Language {
  return {
    ...particulars,
    conventions: PYTHON_CONVENTIONS,
    flags: [],
    code: { hasExceptions: true, isCompiled: false, alike: ['python', 'pypy'] },
    buildCost: 0.05,
    // An asyncio event loop wakes itself through one.
    socketPairs: true,
    outOfMemory: /^(\S*\.)?_?(Array)?MemoryError\b/m,
    selfTest: 'a, b = map(int, input().split())\nprint(a + b)\n',
    locate,
    build: buildProgram,
    starter,
    launch({ toolchain, dir, artifact, memoryMb }: Run): Command {
      const folders: string[] = JSON.parse(artifact.folders);
      const paths = `${folders.map((folder) => join(dir, folder)).join('\n')}\n\n${toolchain.facts.paths}`;
      const script = [
        join(dir, OUT, 'launch'),
        join(dir, artifact.compiled),
        paths,
        String(depthOf(memoryMb)),
        artifact.mode,
      ];
      return {
        argv: [toolchain.facts.executable, ...RUN_OPTIONS, ...JSON.parse(artifact.flags), ...script],
        env: { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1', ...collectorSettings(memoryMb) },
      };
    },
  };
}
