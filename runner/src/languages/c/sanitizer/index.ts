/** Memory checks for C and C++: the address and undefined-behaviour sanitizers, and a leak check of our own. */
import { JudgeError } from '../../../model/errors.ts';
import { CompileError } from '../../../model/submission.ts';
import { type Artifact, type Build, OUT, type Sanitizer } from '../../language.ts';
import { type Places, readReport } from './report.ts';
import runtime from './runtime.c?raw';

const FLAGS = [
  ...['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-D_GLIBCXX_ASSERTIONS', '-U_FORTIFY_SOURCE'],
  // The address sanitizer finds the same errors, and says more of them.
  '-fno-sanitize=object-size',
  // The addresses in a report are then those that addr2line knows.
  ...['-gdwarf-4', '-g1', '-fno-omit-frame-pointer', '-no-pie'],
];
const CONFLICTING = /^-(static|s|pie|flto.*)$/;

async function buildSanitized(build: Build, ordinary: (build: Build) => Promise<Artifact>): Promise<Artifact> {
  const { compiler, addr2line } = build.toolchain.facts;
  if (!addr2line) throw new JudgeError('memory checks need addr2line. To install it: apt install binutils');
  const files = build.list('.').filter((name) => !name.startsWith(OUT));
  const places: Places = {
    dir: build.dir,
    own: files.filter((name) => !build.provided.includes(name)),
    provided: build.provided,
  };
  const flags = [...build.flags.filter((flag) => !CONFLICTING.test(flag)), ...FLAGS];
  const attempt = async (isOptimised: boolean): Promise<Artifact> => {
    const options = ['-O2', '-w', '-fno-builtin', `-DIS_OPTIMISED=${Number(isOptimised)}`];
    const shared = await build.shared([runtime, options], async (context) => {
      context.write('runtime.c', runtime);
      await context.run([compiler, ...options, '-c', '-x', 'c', 'runtime.c', '-o', 'sanitizer.o']);
    });
    build.flags = [...flags, ...(isOptimised ? [] : ['-O0']), `-L${shared}`, '-l:sanitizer.o'];
    return ordinary(build);
  };
  // An optimiser drops bad accesses whose result is unused, and blurs lines.
  const artifact = await attempt(false).catch((error: unknown) => {
    // An `inline` function of C, or a `static const` member with no definition, links only when it is optimised.
    if (error instanceof CompileError && /undefined (reference|symbol)/i.test(error.message)) return attempt(true);
    throw error;
  });
  return { ...artifact, places: JSON.stringify(places) };
}

export const SANITIZER: Sanitizer = {
  allowance: { timeFactor: 10, extraTimeMs: 1000, memoryFactor: 4, extraMemoryMb: 96 },
  install:
    'apt install libasan8 libubsan1 for GCC, or libclang-rt-dev for Clang (dnf install libasan libubsan on Fedora). ' +
    'They need Linux, with no "ulimit -v".',
  build: buildSanitized,
  read: (stderr, { toolchain: { facts }, artifact, executable, ask }) =>
    readReport(stderr, JSON.parse(artifact.places), (addresses) =>
      ask([facts.addr2line, '--addresses', '--inlines', '--exe', executable, ...addresses]),
    ),
};
