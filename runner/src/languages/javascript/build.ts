/** esbuild makes one file of a solution's sources. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { changedParameterOf, type Method, methodsOf, resultTypeOf, spellingsOf } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { requireInstalled } from '../../storage/install.ts';
import { type Artifact, type Build, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import type { CallSpec } from './driver.ts';
import driver from './driver.ts?raw';
import nodes from './nodes.ts?raw';
import preload from './preload.ts?raw';
import queues from './queues.ts?raw';

const NEEDS_A_MODULE = /Top-level await is currently not supported|"import\.meta" is not available/;
const RESERVED =
  /^(await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|finally|for|function|if|implements|import|in|instanceof|interface|let|new|package|private|protected|public|return|static|super|switch|throw|try|typeof|var|void|while|with|yield)$/;
const UNWRAPS_ELEMENTS = /\.element\b|\b(dequeue|front)\(\)\.priority\b|\{[^{}]{0,80}\belement\b[^{}]{0,80}\}\s*=[^=]/;
const NAMES_LODASH = /(?<![\w$.])_\s*[.(]|['"]lodash['"]/;
const COMMONJS_NAMES_FOR_A_MODULE =
  'import{createRequire as __umpireRequire}from"node:module";' +
  'Object.assign(globalThis,{require:__umpireRequire(import.meta.url),__filename:import.meta.filename,__dirname:import.meta.dirname});';

export function esbuildCommand(build: Build, options: string[]): string[] {
  const common = ['--bundle', '--platform=node', '--packages=external', '--log-level=error', '--tsconfig-raw={}'];
  return [build.toolchain.facts.esbuild, ...common, `--target=node${/\d+/.exec(build.toolchain.version)}`, ...options];
}

/** CommonJS unless the program needs to be a module: only there do sloppy mode and `require.main` work. */
export async function bundle(
  build: Build,
  footer: string,
  entries = { script: build.main, module: build.main },
  more: string[] = [],
): Promise<string> {
  // It lies beside the entry, so that `__dirname` leads to the solution's own data files.
  const [script, module] = ['cjs', 'mjs'].map((extension) => join(dirname(build.main), `.program.${extension}`));
  const options = ['--sourcemap=inline', '--tree-shaking=false', '--charset=utf8', `--footer:js=${footer}`, ...more];
  const asScript = ['--format=cjs', '--log-override:empty-import-meta=error', `--outfile=${script}`];
  const { ok, log } = await build.attempt(esbuildCommand(build, [...asScript, ...options, asArgument(entries.script)]));
  if (ok) return script;
  if (!NEEDS_A_MODULE.test(log)) throw new CompileError(log);
  const asModule = ['--format=esm', `--banner:js=${COMMONJS_NAMES_FOR_A_MODULE}`, `--outfile=${module}`];
  await build.run(esbuildCommand(build, [...asModule, ...options, asArgument(entries.module)]));
  return module;
}

/** The path of a driver, which is compiled once. `modules` are the files that it imports. */
export async function sharedDriver(build: Build, source: string, modules?: Record<string, string>): Promise<string> {
  const files = { 'driver.ts': source, ...modules };
  const compiled = await build.shared(
    Object.values(files).join('\n'),
    async (context) => {
      for (const [name, text] of Object.entries({ ...files, 'package.json': '{}' })) context.write(name, text);
      const options = ['--format=cjs', '--tsconfig-raw={}', ...(modules ? ['--bundle', '--platform=node'] : [])];
      await context.run([build.toolchain.facts.esbuild, 'driver.ts', ...options, '--outfile=driver.cjs']);
    },
    true,
  );
  return join(compiled, 'driver.cjs');
}

/** An artifact's `preload`, which every launch of Node needs. */
export function sharedPreload(build: Build): Promise<string> {
  return sharedDriver(build, preload);
}

function namesOf({ name }: Method): string[] {
  return [...new Set(Object.values(spellingsOf(name)))];
}

export async function buildProgram(build: Build, declaration: string | undefined): Promise<Artifact> {
  // Node and esbuild look for this in every folder upwards, and those are out of their reach.
  build.write('package.json', '{}');
  const flags = JSON.stringify(build.flags);
  if (!build.signature) return { main: await bundle(build, ''), flags };

  const { signature } = build;
  // What is not exported can only be reached from inside its file.
  const names = new Set([...namesOf(signature), 'Solution', 'ListNode', 'TreeNode']);
  const reached = [...names]
    .filter((name) => !RESERVED.test(name))
    .map((name) => `${name}:typeof ${name}=="undefined"?undefined:${name}`);
  const program = await bundle(build, `;globalThis.__umpireNames={${reached}};`);
  const text = build.sources.map((source) => build.read(source)).join('\n');
  const hasLodash = NAMES_LODASH.test(text);
  if (hasLodash) build.write('node_modules/lodash.js', readFileSync(requireInstalled.resolve('lodash/lodash.min.js')));
  const call: CallSpec = {
    program,
    declaration: declaration ?? '',
    isClass: signature.methods !== undefined,
    methods: methodsOf(signature).map((method) => ({
      names: namesOf(method),
      parameters: method.parameters.map(({ type }) => type),
      changed: changedParameterOf(method),
      result: resultTypeOf(method),
    })),
    unwrapsElements: UNWRAPS_ELEMENTS.test(text),
    hasLodash,
    isAssigned: new RegExp(`\\b(${namesOf(signature).join('|')})\\s*(:|=(?!=))`).test(text),
  };
  build.write(`${OUT}/call.json`, JSON.stringify(call));
  return { main: await sharedDriver(build, driver, { 'nodes.ts': nodes, 'queues.ts': queues }), flags };
}
