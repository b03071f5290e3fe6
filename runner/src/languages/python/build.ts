import { dirname } from 'node:path';
import {
  changedParameterOf,
  methodsOf,
  nodesUsedBy,
  resultTypeOf,
  type Signature,
  spellingsOf,
  type ValueType,
} from '../../model/signature.ts';
import { type Artifact, type Build, OUT } from '../language.ts';
import cRecursionScript from './c_recursion.py?raw';
import nodesScript from './call_nodes.py?raw';
import compileScript from './compile.py?raw';
import driverScript from './driver.py?raw';
import implicitImportsScript from './implicit_imports.py?raw';
import launchScript from './launch.py?raw';
import noShellScript from './no_shell.py?raw';
import { declaration } from './starter.ts';

/** Without `site`, which is slow, and without the environment. The import path is the one that was located. */
export const ISOLATED = ['-I', '-S', '-B', '-X', 'utf8'];
const CODING_LINE = /^((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+/;

function writeDriver(build: Build, signature: Signature): void {
  const namesNodes = build.sources.some((source) => /\b(List|Tree)Node\b/.test(build.read(source).toString()));
  const needsNodes = namesNodes || nodesUsedBy(signature).length > 0;
  const pair = ({ scalar, depth }: ValueType): [string, number] => [scalar, depth];
  // JSON without booleans and null is also Python.
  const constants = {
    DECLARATION: declaration(signature),
    IS_CLASS: Number(signature.methods !== undefined),
    NEEDS_NODES: Number(needsNodes),
    METHODS: methodsOf(signature).map((method) => ({
      names: Object.values(spellingsOf(method.name)),
      parameters: method.parameters.map(({ type }) => pair(type)),
      changed: changedParameterOf(method),
      result: pair(resultTypeOf(method)),
    })),
  };
  const lines = Object.entries(constants).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
  build.write(`${OUT}/call_spec.py`, lines.join(''));
  build.write(`${OUT}/driver.py`, driverScript);
  build.write(`${OUT}/implicit_imports.py`, implicitImportsScript);
  if (needsNodes) build.write(`${OUT}/call_nodes.py`, nodesScript);
}

function foldersAbove(path: string): string[] {
  return path.includes('/') ? [...foldersAbove(dirname(path)), dirname(path)] : [];
}

export async function buildProgram(build: Build): Promise<Artifact> {
  // Sources are UTF-8 by now, whatever they declare.
  for (const source of build.sources)
    build.write(source, build.read(source).toString().replace(CODING_LINE, '$1utf-8'));
  const python = [build.toolchain.facts.executable, ...ISOLATED];
  let mode = build.signature ? 'function' : 'program';
  if (build.signature) writeDriver(build, build.signature);
  if (build.codeCases) mode = await (await import('./code.ts')).compileForCode(build, python);
  else await build.run([...python, '-c', compileScript, build.main, mode]);

  // These have no extension, since a problem's driver may search the build's folder for the solution's .py file.
  build.write(`${OUT}/launch`, launchScript);
  build.write(`${OUT}/c_recursion`, cRecursionScript);
  build.write(`${OUT}/no_shell`, noShellScript);
  // The entry's folder, the root, and then the rest: an editor may put any of them on the import path.
  const folders = JSON.stringify([
    dirname(build.main),
    ...new Set(['.', ...build.sources.flatMap((source) => foldersAbove(source))]),
  ]);
  return {
    compiled: `${OUT}/main.code`,
    folders,
    mode,
    flags: JSON.stringify(build.flags),
  };
}
