import { dirname, join } from 'node:path';
import { MANAGED_ALLOWANCE } from '../allowances.ts';
import type { Command, Language, Probe, Run, Toolchain } from '../language.ts';
import { ASSEMBLY, buildProgram } from './build.ts';
import { CSHARP_CONVENTIONS } from './conventions.ts';
import { MONO_ENV } from './mcs.ts';
import { starter } from './starter.ts';

const SELF_TEST = `class Program {
    static void Main() {
        string[] words = System.Console.ReadLine().Split();
        System.Console.WriteLine(int.Parse(words[0]) + int.Parse(words[1]));
    }
}
`;

/** The share of the memory limit at which the collector stops letting the heap grow freely. */
const HEAP_SHARE = 0.6;

async function locate(probe: Probe): Promise<Toolchain> {
  const mono = probe.realPath(probe.find('mono'));
  const prefix = dirname(dirname(mono));
  const compiler = probe.realPath(join(prefix, 'lib/mono/4.5/mcs.exe'));
  const settings = prefix === '/usr' ? '/etc/mono' : join(prefix, 'etc/mono');
  return {
    version: (await probe.run([mono, compiler, '--version'])).trim(),
    facts: { mono, compiler },
    // It finds the bounds of its stack in /proc/self/maps, and aborts if it cannot.
    runPaths: [mono, join(prefix, 'lib'), settings, '/proc/self'],
    buildPaths: [],
    watch: [mono, compiler],
  };
}

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  conventions: CSHARP_CONVENTIONS,
  programs: ['mcs'],
  install: 'apt install mono-mcs',
  flags: ['-optimize+', '-unsafe', '-langversion:latest', '-define:ONLINE_JUDGE', '-r:System.Numerics'],
  allowance: MANAGED_ALLOWANCE,
  buildCost: 0.3,
  outOfMemory: /\bSystem\.OutOfMemoryException\b|^Error: Garbage collector could not allocate/m,
  selfTest: SELF_TEST,
  locate,
  build: buildProgram,
  starter,
  launch({ toolchain, dir, artifact, memoryMb }: Run): Command {
    const heap = `max-heap-size=${memoryMb}m,soft-heap-limit=${Math.ceil(memoryMb * HEAP_SHARE)}m`;
    return {
      argv: [toolchain.facts.mono, '--debug', artifact.launcher],
      env: {
        ...MONO_ENV,
        MONO_GC_PARAMS: `major=marksweep,no-concurrent-sweep,${heap}`,
        UMPIRE_ASSEMBLY: join(dir, ASSEMBLY),
        UMPIRE_STACK_MB: String(memoryMb),
        UMPIRE_CALL: artifact.call,
      },
    };
  },
};
