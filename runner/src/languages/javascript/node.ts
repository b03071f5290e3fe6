import { resolve } from 'node:path';
import { scriptAllowance } from '../allowances.ts';
import type { Command, Language, Probe, Run, Toolchain } from '../language.ts';
import { buildProgram, sharedPreload } from './build.ts';
import { NODE_CONVENTIONS } from './conventions.ts';
import { esbuildBinary } from './esbuild.ts';

/** Roughly what Node holds before a program starts. */
const RUNTIME_MB = 40;
const LARGEST_NURSERY_MB = 16;

async function locate(probe: Probe): Promise<Toolchain> {
  const ask = async (): Promise<string[]> =>
    (await probe.run([probe.program, '-p', 'process.execPath+"\\n"+process.version'])).split('\n');
  const [node, version] = probe.program === process.execPath ? [process.execPath, process.version] : await ask();
  const esbuild = esbuildBinary();
  return {
    version: `Node ${version}`,
    facts: { node, esbuild },
    // Distributions keep parts of Node in /usr/share.
    runPaths: [node, ...(await probe.libraries(node)), '/usr/share/nodejs', '/proc/self'],
    buildPaths: [esbuild],
    watch: [node, esbuild],
  };
}

function launch({ toolchain, dir, artifact, memoryMb }: Run): Command {
  const limits = [
    // The stack stops just short of the real one, so that an overflow is an exception and not a crash.
    `--stack-size=${Math.floor(Math.min(memoryMb, 2000) * 1000)}`,
    `--max-old-space-size=${Math.max(16, Math.floor(memoryMb - RUNTIME_MB))}`,
    // Node would size this by the machine's memory, and up to three times as much can be garbage.
    `--max-semi-space-size=${Math.min(Math.ceil(memoryMb / 32), LARGEST_NURSERY_MB)}`,
  ];
  return {
    argv: [
      toolchain.facts.node,
      ...limits,
      `--require=${artifact.preload}`,
      ...JSON.parse(artifact.flags),
      resolve(dir, artifact.main),
    ],
    env: { OPENSSL_CONF: '/dev/null', UV_THREADPOOL_SIZE: '1', UV_USE_IO_URING: '0', UMPIRE_BUILD: dir },
  };
}

type Particulars = Required<Pick<Language, 'id' | 'name' | 'extensions' | 'selfTest' | 'starter'>>;

/** What JavaScript and TypeScript share: esbuild makes one file of the sources, and Node runs it. */
export function nodeLanguage(particulars: Particulars): Language {
  return {
    ...particulars,
    programs: [process.execPath],
    install: 'apt install nodejs',
    companions: ['.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'].filter(
      (other) => !particulars.extensions.includes(other),
    ),
    conventions: NODE_CONVENTIONS,
    flags: [],
    allowance: scriptAllowance(0),
    code: {
      hasExceptions: true,
      isCompiled: false,
      alike: ['javascript', 'typescript'],
      translate: async (code) => (await import('./code.ts')).translate(code),
    },
    buildCost: 0.02,
    outOfMemory:
      /JavaScript heap out of memory|Fatal (JavaScript|process) (invalid size|out of memory)|Array buffer allocation failed/,
    locate,
    build: async (build) => ({
      ...(build.codeCases
        ? await (await import('./code.ts')).buildForCode(build)
        : await buildProgram(build, build.signature && particulars.starter(build.signature))),
      preload: await sharedPreload(build),
    }),
    launch,
  };
}
