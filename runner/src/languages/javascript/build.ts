/** esbuild makes one file of a solution's sources. */
import { dirname, join } from 'node:path';
import { CompileError } from '../../model/submission.ts';
import { type Artifact, type Build, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import driver from './driver.ts?raw';

const NEEDS_A_MODULE = /Top-level await is currently not supported|"import\.meta" is not available/;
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

/** The path of a driver, which is compiled once. */
export async function sharedDriver(build: Build, source: string): Promise<string> {
  const compiled = await build.shared(
    source,
    async (context) => {
      context.write('driver.ts', source);
      await context.run([
        build.toolchain.facts.esbuild,
        'driver.ts',
        '--format=cjs',
        '--tsconfig-raw={}',
        '--outfile=driver.cjs',
      ]);
    },
    true,
  );
  return join(compiled, 'driver.cjs');
}

export async function buildProgram(build: Build, declaration: string | undefined): Promise<Artifact> {
  // Node and esbuild look for this in every folder upwards, and those are out of their reach.
  build.write('package.json', '{}');
  const flags = JSON.stringify(build.flags);
  if (!build.signature) return { main: await bundle(build, ''), flags };

  // A function that is not exported can only be reached from inside its file.
  const { name } = build.signature;
  const program = await bundle(build, `;globalThis.__umpireFunction=typeof ${name}=="function"?${name}:undefined;`);
  build.write(`${OUT}/call.json`, JSON.stringify({ program, declaration, signature: build.signature }));
  return { main: await sharedDriver(build, driver), flags };
}
