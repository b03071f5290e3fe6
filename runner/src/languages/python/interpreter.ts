import { basename, dirname, extname, join } from 'node:path';
import type { Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import {
  type Artifact,
  type Build,
  type Command,
  type Language,
  OUT,
  type Probe,
  type Run,
  type Toolchain,
} from '../language.ts';
import compileScript from './compile.py?raw';
import driverScript from './driver.py?raw';
import launchScript from './launch.py?raw';
import locateScript from './locate.py?raw';

/** Without `site`, which is slow, and without the environment. The import path is the one that was located. */
const ISOLATED = ['-I', '-S', '-B', '-X', 'utf8'];
const CODING_LINE = /^((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+/;

const ZEROS = { int: '0', long: '0', double: '0.0', bool: 'False', string: '""' };

async function locate(probe: Probe): Promise<Toolchain> {
  const lines = (await probe.run([probe.program, '-E', '-c', locateScript])).trim().split('\n');
  const found: { version: string; executable: string; paths: string[]; libraries: string } = JSON.parse(
    lines.at(-1) ?? '',
  );
  const { version, executable, paths, libraries } = found;
  return {
    version,
    facts: { executable, paths: paths.join('\n') },
    runPaths: [executable, ...paths, ...(libraries ? [libraries] : []), ...(await probe.libraries(executable))],
    buildPaths: [],
    listPaths: paths,
    // Installing a package changes its folder, and so outdates results that failed for lack of it.
    watch: [executable, ...paths],
  };
}

function starter({ name, parameters, returns }: Signature): string {
  const zero = returns.depth > 0 ? '[]' : ZEROS[returns.scalar];
  return `def ${name}(${parameters.map((parameter) => parameter.name).join(', ')}):\n    return ${zero}\n`;
}

function writeDriver(build: Build, signature: Signature): void {
  const constants = {
    NAME: signature.name,
    DECLARATION: starter(signature),
    PARAMETERS: signature.parameters.map(({ type }) => [type.scalar, type.depth]),
  };
  const lines = Object.entries(constants).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
  build.write(`${OUT}/call_spec.py`, lines.join(''));
  build.write(`${OUT}/driver.py`, driverScript);
}

async function buildProgram(build: Build): Promise<Artifact> {
  // Sources are UTF-8 by now, whatever they declare.
  for (const source of build.sources)
    build.write(source, build.read(source).toString().replace(CODING_LINE, '$1utf-8'));
  await build.run([build.toolchain.facts.executable, ...ISOLATED, '-c', compileScript, ...build.sources]);
  const compiled: { error?: string; imports?: string[] }[] = JSON.parse(build.read(`${OUT}/sources.json`).toString());

  const isImported = (source: string, own: number): boolean =>
    basename(source) === '__init__.py' ||
    compiled.some(({ imports }, other) => other !== own && imports?.includes(basename(source, extname(source))));
  const roots = build.sources.filter((source, index) => !isImported(source, index));
  const entry = build.main ?? build.chooseEntry(roots.length > 0 ? roots : build.sources);
  const index = build.sources.indexOf(entry);
  if (compiled[index].error) throw new CompileError(compiled[index].error);

  build.write(`${OUT}/launch.py`, launchScript);
  if (build.signature) writeDriver(build, build.signature);
  const mode = build.signature ? 'function' : 'program';
  return { compiled: `${OUT}/${index}.code`, folder: dirname(entry), mode, flags: JSON.stringify(build.flags) };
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
    flags: [],
    buildCost: 0.05,
    outOfMemory: /^(\S*\.)?_?(Array)?MemoryError\b/m,
    selfTest: 'a, b = map(int, input().split())\nprint(a + b)\n',
    locate,
    build: buildProgram,
    starter,
    launch({ toolchain, dir, artifact, memoryMb }: Run): Command {
      const paths = `${join(dir, artifact.folder)}\n${toolchain.facts.paths}`;
      const script = [`${OUT}/launch.py`, artifact.compiled, paths, String(depthOf(memoryMb)), artifact.mode];
      return {
        argv: [toolchain.facts.executable, ...ISOLATED, ...JSON.parse(artifact.flags), ...script],
        env: { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1', ...collectorSettings(memoryMb) },
      };
    },
  };
}
