/** The .NET SDK, without MSBuild: that would take seconds, and wants a home folder and the network. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CompileError } from '../../model/submission.ts';
import { naturalOrder } from '../../model/units.ts';
import { captures } from '../conventions.ts';
import { type Attempt, type Build, type BuildContext, type Probe, TEMPORARY, type Toolchain } from '../language.ts';
import { asArgument } from '../steps.ts';
import { implicitUsings } from './implicit.ts';
import { mainsOf } from './outline.ts';
import { LAUNCHER, type Platform } from './platform.ts';

const OLDEST_SDK = 6;
const USINGS = `${TEMPORARY}/Usings.cs`;
const REFERENCES = `${TEMPORARY}/references.rsp`;
/** No debugger's socket, no shared memory for compiled code, and no threads for the collector. */
const RUNTIME_ENV = {
  DOTNET_EnableDiagnostics: '0',
  DOTNET_EnableWriteXorExecute: '0',
  DOTNET_gcServer: '0',
  DOTNET_gcConcurrent: '0',
  DOTNET_TieredPGO: '0',
};
const hexBytes = (megabytes: number): string => (Math.ceil(megabytes) * 2 ** 20).toString(16);
/** A usual build ends before it would gain from collecting garbage. */
const COMPILER_ENV = {
  ...RUNTIME_ENV,
  DOTNET_GCgen0size: hexBytes(64),
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};
/** What the runtime holds outside its heap. */
const RUNTIME_MB = 40;
/** It would follow the size of the processor's cache otherwise, and so would the memory that is used. */
const NURSERY_MB = 16;
/** Mono needs its libraries named. Here all of them are referred to already. */
const SYSTEM_REFERENCE = /^[-/]r(eference)?:System\b/;
const AMBIGUITY = /: error CS0(104|121|229):/;
const FURTHER_TOP_LEVEL_FILE = /^(?:\.\/)?(.+)\(\d+,\d+\): error CS8802:/gm;

function newestIn(folder: string, prefix = ''): string {
  const versions = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(prefix)) : [];
  const newest = versions
    .filter((name) => /^\d/.test(name))
    .sort(naturalOrder)
    .at(-1);
  if (!newest) throw new Error(`${folder} lacks a part of the .NET SDK`);
  return join(folder, newest);
}

async function locate(probe: Probe): Promise<Toolchain> {
  // The program may be a script that starts the real one.
  const sdks = await probe.run([probe.program, '--list-sdks']);
  const [, sdk, folder] = [...sdks.matchAll(/^(\d\S+) \[(.+)\]$/gm)].at(-1) ?? [];
  const major = Number.parseInt(sdk, 10);
  if (!(major >= OLDEST_SDK)) throw new Error(`it has no SDK of version ${OLDEST_SDK} or later`);
  const root = dirname(folder);
  const dotnet = probe.realPath(join(root, 'dotnet'));
  const compiler = probe.realPath(join(folder, sdk, 'Roslyn/bincore/csc.dll'));
  const runtime = newestIn(join(root, 'shared/Microsoft.NETCore.App'), `${major}.`);
  const pack = newestIn(join(root, 'packs/Microsoft.NETCore.App.Ref'), `${major}.`);
  const references = probe.realPath(join(pack, `ref/net${major}.0`));
  const [language] = (await probe.run([dotnet, compiler, '-langversion:?'])).match(/^\d+(?=\.0 .*default)/m) ?? [];
  // ICU, which is loaded later, lies beside the other libraries.
  const libraries = (await probe.libraries(dotnet)).filter((path) => basename(path).startsWith('libstdc++'));
  return {
    version: `.NET SDK ${sdk}${language ? `, C# ${language}` : ''}`,
    facts: { dotnet, compiler, references, runtime: basename(runtime) },
    runPaths: [root, ...libraries.map((path) => dirname(path)), '/proc/self'],
    buildPaths: [],
    // It holds two for each assembly, and a stack trace alone loads a dozen.
    libraryDescriptors: 128,
    watch: [dotnet, folder, compiler, dirname(runtime), references],
  };
}

function csc(context: BuildContext, words: string[], files: string[]): Promise<Attempt> {
  const { dotnet, compiler, references } = context.toolchain.facts;
  const libraries = readdirSync(references).filter((name) => name.endsWith('.dll'));
  context.write(REFERENCES, libraries.map((name) => `-r:"${join(references, name)}"\n`).join(''));
  const flags = context.flags.filter((flag) => !SYSTEM_REFERENCE.test(flag));
  const options = ['-nologo', '-noconfig', '-codepage:65001', '-utf8output', '-warn:0', '-deterministic'];
  // Without the quotes, a comma would part two names.
  const names = files.map((name) => `"${asArgument(name)}"`);
  return context.attempt([dotnet, compiler, ...options, `@${REFERENCES}`, ...flags, ...words, ...names], {
    env: COMPILER_ENV,
  });
}

async function compile(build: Build, common: string[], supplied: string[]): Promise<void> {
  const words = [...common, '-debug:portable'];
  // Of several files with top-level statements, the compiler objects to all but the first.
  let sources = [...new Set([build.main, ...build.sources])].filter((name) => build.sources.includes(name));
  const remedies = new Map<string, (log: string) => unknown>([
    ['CS8805', () => words.push('-target:exe')],
    ['CS0017', () => words.push(`-main:${build.chooseEntry(mainsOf(build), ({ file }) => file).type}`)],
    [
      'CS8802',
      (log) => {
        const others = captures(log, FURTHER_TOP_LEVEL_FILE);
        sources = sources.filter((name) => !others.includes(name));
      },
    ],
  ]);
  const attempt = async (): Promise<Attempt> => {
    const tried = await csc(build, words, [...sources, ...supplied, USINGS]);
    const [code, remedy] = [...remedies].find(([known]) => tried.log.includes(`error ${known}:`)) ?? [];
    if (tried.ok || !code) return tried;
    remedies.delete(code);
    remedy?.(tried.log);
    return attempt();
  };

  const logs: string[] = [];
  for (const usings of implicitUsings(build)) {
    build.write(USINGS, usings.map((name) => `global using global::${name};\n`).join(''));
    const { ok, log } = await attempt();
    if (ok) return;
    logs.push(log);
    if (!AMBIGUITY.test(log)) break;
  }
  throw new CompileError(logs.sort((a, b) => a.split('\n').length - b.split('\n').length)[0]);
}

export const dotnet: Platform = {
  locate,
  compile,
  async compileLauncher(context, files) {
    const { ok, log } = await csc(context, [`-out:${LAUNCHER}`], files);
    if (!ok) throw new CompileError(log);
    const framework = { name: 'Microsoft.NETCore.App', version: context.toolchain.facts.runtime };
    context.write(LAUNCHER.replace(/exe$/, 'runtimeconfig.json'), JSON.stringify({ runtimeOptions: { framework } }));
  },
  launch: ({ facts }, launcher, memoryMb) => ({
    argv: [facts.dotnet, launcher],
    env: {
      ...RUNTIME_ENV,
      // The heap stops short of the limit, so that garbage is collected before it can count as too much memory.
      DOTNET_GCHeapHardLimit: hexBytes(Math.max(memoryMb - RUNTIME_MB, memoryMb / 3)),
      DOTNET_GCgen0size: hexBytes(NURSERY_MB),
    },
  }),
};
