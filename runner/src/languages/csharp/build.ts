import { join } from 'node:path';
import type { Signature, ValueType } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Artifact, type Attempt, type Build, type BuildContext, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import argumentsSource from './Arguments.cs?raw';
import driverSource from './Driver.cs?raw';
import jsonSource from './Json.cs?raw';
import launcherSource from './Launcher.cs?raw';
import { mcs } from './mcs.ts';
import { addImplicitUsings, encloseNamespaces } from './modern.ts';
import shapeSource from './Shape.cs?raw';
import { starter } from './starter.ts';

export const ASSEMBLY = `${OUT}/program.exe`;

const LAUNCHER = 'launcher.exe';
const LAUNCHER_SOURCES = {
  'Arguments.cs': argumentsSource,
  'Driver.cs': driverSource,
  'Json.cs': jsonSource,
  'Launcher.cs': launcherSource,
  'Shape.cs': shapeSource,
};
const ONE_OF_SEVERAL_MAINS = /^(?:\.\/)?(.+)\(\d+,\d+\): error CS0017: .*`([^`]+)\.Main\(.*$/gm;
const MAYBE_NEWER_SYNTAX = /: error CS(1525|1644|5001):/;
const VERSION_NOTE = 'Mono compiles most of C# 7: no top-level statements, local functions, records or async Main.';

/** The note follows the first error, because newer syntax sets off more of them than feedback shows. */
function withVersionNote(log: string): string {
  return MAYBE_NEWER_SYNTAX.test(log) ? log.replace(/$/m, `\n${VERSION_NOTE}`) : log;
}

async function makeLauncher(context: BuildContext): Promise<void> {
  for (const [name, source] of Object.entries(LAUNCHER_SOURCES)) context.write(name, source);
  const { ok, log } = await mcs(context, [`-out:${LAUNCHER}`], Object.keys(LAUNCHER_SOURCES));
  if (!ok) throw new CompileError(log);
}

/** As Driver.cs reads it: the name, the return type and the parameters' types, and below them the starter. */
function describeCall(signature: Signature): string {
  const types: ValueType[] = [signature.returns, ...signature.parameters.map(({ type }) => type)];
  return `${signature.name} ${types.map(({ scalar, depth }) => `${scalar}:${depth}`).join(' ')}\n${starter(signature)}`;
}

async function compile(build: Build): Promise<void> {
  const target = build.signature ? 'library' : 'exe';
  const words = [`-target:${target}`, '-debug', `-pathmap:${build.dir}=.`, `-out:${ASSEMBLY}`];
  const chooseMain = (_: Build, log: string): boolean => {
    const mains = Array.from(log.matchAll(ONE_OF_SEVERAL_MAINS), ([, file, type]) => ({ file, type }));
    if (mains.length > 0) words.push(`-main:${build.chooseEntry(mains, ({ file }) => file).type}`);
    return mains.length > 0;
  };
  const attempt = (): Promise<Attempt> => mcs(build, words, build.sources.map(asArgument));

  let { ok, log } = await attempt();
  const remedies = new Set([encloseNamespaces, addImplicitUsings, chooseMain]);
  while (!ok) {
    const remedy = [...remedies].find((mend) => mend(build, log));
    if (!remedy) throw new CompileError(withVersionNote(log));
    remedies.delete(remedy);
    ({ ok, log } = await attempt());
  }
}

export async function buildProgram(build: Build): Promise<Artifact> {
  await compile(build);
  const shared = await build.shared(LAUNCHER_SOURCES, makeLauncher, true);
  return { launcher: join(shared, LAUNCHER), call: build.signature ? describeCall(build.signature) : '' };
}
