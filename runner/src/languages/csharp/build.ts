import { join } from 'node:path';
import { changedParameterOf, type Method, methodsOf, type Signature } from '../../model/signature.ts';
import { type Artifact, type Build, type BuildContext, OUT } from '../language.ts';
import argumentsSource from './Arguments.cs?raw';
import calleeSource from './Callee.cs?raw';
import driverSource from './Driver.cs?raw';
import { supplyNodeTypes } from './implicit.ts';
import jsonSource from './Json.cs?raw';
import launcherSource from './Launcher.cs?raw';
import nodeTypeSource from './NodeType.cs?raw';
import { LAUNCHER, type Platform } from './platform.ts';
import shapeSource from './Shape.cs?raw';
import { starter } from './starter.ts';

export const ASSEMBLY = `${OUT}/program.exe`;

/** They keep to what Mono compiles. */
const LAUNCHER_SOURCES = {
  'Arguments.cs': argumentsSource,
  'Callee.cs': calleeSource,
  'Driver.cs': driverSource,
  'Json.cs': jsonSource,
  'Launcher.cs': launcherSource,
  'NodeType.cs': nodeTypeSource,
  'Shape.cs': shapeSource,
};

function describeMethod(method: Method): string {
  const { name, parameters, returns } = method;
  const types = [returns, ...parameters.map(({ type }) => type)].map(({ scalar, depth }) => `${scalar}:${depth}`);
  return [name, changedParameterOf(method), ...types].join(' ');
}

/** As Driver.cs reads it: a line for what can be called, and below it the starter. */
function describeCalls(signature: Signature): string {
  const parts = [signature.methods ? 'class' : 'function', ...methodsOf(signature).map(describeMethod)];
  return `${parts.join(',')}\n${starter(signature)}`;
}

export async function buildProgram(build: Build, platform: Platform): Promise<Artifact> {
  const words = [`-target:${build.signature ? 'library' : 'exe'}`, `-pathmap:${build.dir}=.`, `-out:${ASSEMBLY}`];
  await platform.compile(build, words, supplyNodeTypes(build));
  const makeLauncher = (context: BuildContext): Promise<void> => {
    for (const [name, source] of Object.entries(LAUNCHER_SOURCES)) context.write(name, source);
    return platform.compileLauncher(context, Object.keys(LAUNCHER_SOURCES));
  };
  const shared = await build.shared(LAUNCHER_SOURCES, makeLauncher, true);
  return { launcher: join(shared, LAUNCHER), call: build.signature ? describeCalls(build.signature) : '' };
}
