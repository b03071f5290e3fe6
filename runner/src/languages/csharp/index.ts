import { basename, join } from 'node:path';
import { MANAGED_ALLOWANCE } from '../allowances.ts';
import type { Command, Language, Probe, Run, Toolchain } from '../language.ts';
import { ASSEMBLY, buildProgram } from './build.ts';
import { CSHARP_CONVENTIONS } from './conventions.ts';
import { dotnet } from './dotnet.ts';
import { mono } from './mono.ts';
import type { Platform } from './platform.ts';
import { starter } from './starter.ts';

const SELF_TEST = `class Program {
    static void Main() {
        string[] words = System.Console.ReadLine().Split();
        System.Console.WriteLine(int.Parse(words[0]) + int.Parse(words[1]));
    }
}
`;

async function locate(probe: Probe): Promise<Toolchain> {
  if (!basename(probe.program).startsWith('dotnet')) return mono.locate(probe);
  // A `dotnet` may be the runtime alone. If Mono is absent too, the fault to report is the first.
  return dotnet.locate(probe).catch((error: unknown) => mono.locate(probe).catch(() => Promise.reject(error)));
}

const platformOf = ({ facts }: Toolchain): Platform => (facts.dotnet ? dotnet : mono);

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  conventions: CSHARP_CONVENTIONS,
  programs: ['dotnet', 'mcs'],
  install:
    'get the .NET SDK from https://dot.net or as dotnet-sdk from conda-forge; or, for C# 7, apt install mono-mcs',
  flags: ['-optimize+', '-unsafe', '-langversion:latest', '-define:ONLINE_JUDGE', '-r:System.Numerics'],
  allowance: MANAGED_ALLOWANCE,
  buildCost: 1,
  outOfMemory: /\bSystem\.OutOfMemoryException\b|^Error: Garbage collector could not allocate|^Out of memory\.$/m,
  selfTest: SELF_TEST,
  locate,
  build: (build) => buildProgram(build, platformOf(build.toolchain)),
  starter,
  launch({ toolchain, dir, artifact, memoryMb }: Run): Command {
    const { argv, env } = platformOf(toolchain).launch(toolchain, artifact.launcher, memoryMb);
    return {
      argv,
      env: {
        ...env,
        UMPIRE_ASSEMBLY: join(dir, ASSEMBLY),
        UMPIRE_STACK_MB: String(memoryMb),
        UMPIRE_CALL: artifact.call,
      },
    };
  },
};
