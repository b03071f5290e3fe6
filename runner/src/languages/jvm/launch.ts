import { resolve } from 'node:path';
import type { Command, Run } from '../language.ts';
import { archiveOption } from './archive.ts';
import { JVM_OPTIONS } from './jdk.ts';

export const LAUNCHER = 'umpire.Launcher';
/** The driver needs it to write to descriptor 3. */
export const OPEN_DESCRIPTORS = '--add-opens=java.base/java.io=ALL-UNNAMED';
/** The launcher fixes the order of Set.of and Map.of. */
const FIXED_ORDER = [
  // If they were compiled while the JVM starts, they would keep the order that it drew.
  '-XX:CompileCommand=quiet',
  ...['Set', 'Map'].map(
    (kind) => `-XX:CompileCommand=CompileThresholdScaling,java.util.ImmutableCollections$${kind}*::*,100.0`,
  ),
  // From JDK 24 on, its use of Unsafe would print a warning.
  '-Dsun.misc.unsafe.memory.access=allow',
];
/**
 * By default, a third of a short run goes to compiling JDK code that is then never called again. Loops, and the
 * optimising JIT, keep their thresholds.
 */
const LATER_JIT = [
  '-XX:Tier3InvocationThreshold=5000',
  '-XX:Tier3MinInvocationThreshold=2500',
  '-XX:Tier3CompileThreshold=30000',
];
/** An archive that is mapped at its own address need not be copied and corrected. */
const ARCHIVE_IN_PLACE = ['-XX:+UnlockDiagnosticVMOptions', '-XX:ArchiveRelocationMode=0'];
/** What a JVM holds outside its heap while its JIT is busy. */
const RUNTIME_MB = 64;
const LARGEST_STACK_MB = 1024;
/** From 32 GB on, pointers are wider than those in the archive. */
const LARGEST_HEAP_MB = 30_000;

/** The heap stops short of the limit, so that garbage is collected before it can count as too much memory. */
function memoryOptions(memoryMb: number): string[] {
  // The collector's own tables grow with the heap.
  const room = memoryMb * 0.97 - RUNTIME_MB;
  const heap = Math.min(Math.max(room, memoryMb / 3, 8), LARGEST_HEAP_MB);
  const sizes = {
    mx: heap,
    // Starting at half leaves the rest to the stack unless live data needs it.
    ms: heap / 2,
    // A small nursery leaves most of the heap for one large array.
    mn: heap / 6,
    ss: Math.min(memoryMb, LARGEST_STACK_MB),
  };
  return Object.entries(sizes).map(([option, size]) => `-X${option}${Math.ceil(size)}m`);
}

export function launch({ toolchain, dir, cwd, artifact, memoryMb }: Run): Command {
  const words: string[] = JSON.parse(artifact.words);
  return {
    argv: [
      toolchain.facts.java,
      ...JVM_OPTIONS,
      ...memoryOptions(memoryMb),
      ...LATER_JIT,
      ...ARCHIVE_IN_PLACE,
      '-XX:+ExitOnOutOfMemoryError',
      '-DONLINE_JUDGE=1',
      `-Djava.io.tmpdir=${cwd}`,
      ...FIXED_ORDER,
      ...(words[0] === 'function' || artifact.reports ? [OPEN_DESCRIPTORS] : []),
      archiveOption(artifact.archive),
      '-cp',
      artifact.classPath
        .split(':')
        .map((path) => resolve(dir, path))
        .join(':'),
      LAUNCHER,
      ...words,
    ],
  };
}
