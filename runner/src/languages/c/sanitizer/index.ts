/** Memory checks for C and C++: the address and undefined-behaviour sanitizers, and a leak check of our own. */
import { JudgeError } from '../../../model/errors.ts';
import { CompileError } from '../../../model/submission.ts';
import { type Artifact, type Build, OUT, type Sanitizer } from '../../language.ts';
import blocks from './blocks.c?raw';
import leaks from './leaks.c?raw';
import { type Places, readReport } from './report.ts';
import runtime from './runtime.c?raw';

const RUNTIME = [runtime, blocks, leaks].join('\n');
const FLAGS = [
  ...['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-D_GLIBCXX_ASSERTIONS', '-U_FORTIFY_SOURCE'],
  // The address sanitizer finds the same errors, and says more of them.
  '-fno-sanitize=object-size',
  // The addresses in a report are then those that addr2line knows.
  ...['-gdwarf-4', '-g1', '-no-pie'],
  // Every caller is then in a trace.
  ...['-fno-omit-frame-pointer', '-fno-optimize-sibling-calls'],
];
const CONFLICTING = /^-(static|s|pie|flto.*)$/;

/** Unoptimised containers can be a hundred times as slow. These keep every access and allocation, and their lines. */
const LIGHTLY_OPTIMISED = ['-Og', '-fno-tree-dce', '-fno-allocation-dce', '-fno-builtin-malloc', '-fno-builtin-free'];
const BARE_INLINE = /^[ \t]*inline\b(?!.*\bstatic\b)/m;
const EXIT = /\b(exit|v?errx?)\s*\(/;

async function buildSanitized(build: Build, ordinary: (build: Build) => Promise<Artifact>): Promise<Artifact> {
  const { compiler, addr2line, family, dialect } = build.toolchain.facts;
  if (!addr2line) throw new JudgeError('memory checks need addr2line. To install it: apt install binutils');
  const files = build.list('.').filter((name) => !name.startsWith(OUT));
  const places: Places = {
    dir: build.dir,
    own: files.filter((name) => !build.provided.includes(name)),
    provided: build.provided,
  };
  const flags = [...build.flags.filter((flag) => !CONFLICTING.test(flag)), ...FLAGS];
  const texts = [
    ...files.map((name) => build.read(name).toString()),
    ...(build.codeCases ?? []).map(({ code }) => code),
  ];
  const mayExit = texts.some((text) => EXIT.test(text));
  const attempt = async (level: string[]): Promise<Artifact> => {
    // An optimiser drops a pointer after its last use, so that what `exit` leaves in scope would look lost.
    const dropsPointers = mayExit && !level.includes('-O0');
    const options = ['-O2', '-w', '-fno-builtin', `-DDROPS_POINTERS=${Number(dropsPointers)}`];
    const shared = await build.shared([RUNTIME, options], async (context) => {
      context.write('runtime.c', RUNTIME);
      await context.run([compiler, ...options, '-c', '-x', 'c', 'runtime.c', '-o', 'sanitizer.o']);
    });
    build.flags = [...flags, ...level, `-L${shared}`, '-l:sanitizer.o'];
    return ordinary(build);
  };
  const isLight = dialect === 'c++' && family === 'gcc' && !mayExit;
  // Cases that are code take a function that does not link for a missing one, so there would be no second attempt.
  const needsInlining = dialect === 'c' && build.codeCases && texts.some((text) => BARE_INLINE.test(text));
  const artifact = await attempt(isLight ? LIGHTLY_OPTIMISED : needsInlining ? [] : ['-O0']).catch((error: unknown) => {
    // An `inline` function of C, or a `static const` member with no definition, links only when it is optimised.
    if (error instanceof CompileError && /undefined (reference|symbol)/i.test(error.message)) return attempt([]);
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
