/** Loads the suite, and gives it the framework and the solution for what it imports. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { inflateSync } from 'node:zlib';
import { PLAN_FILE, type Plan } from '../plan.ts';
import { BUILD } from './reporter.ts';

type Loaders = Record<string, () => unknown>;

const NAMES = ['exports', 'require', 'module', '__filename', '__dirname', '__importMeta'];
/** Taken before a solution can add its own, as an assignment without `const` does. */
const GLOBALS = Object.getOwnPropertyDescriptors(globalThis);
const plan: Plan = JSON.parse(inflateSync(readFileSync(join(BUILD, PLAN_FILE))).toString());

async function solutionLoaders(): Promise<Loaders> {
  const path = join(BUILD, plan.program);
  const table = (): Loaders => (globalThis as unknown as { __umpireModules: Loaders }).__umpireModules;
  if (path.endsWith('.cjs')) {
    createRequire(path)(path);
    return table();
  }
  // A solution that awaits at its top level cannot be loaded in the midst of a `require`.
  await import(pathToFileURL(path).href);
  const loaders: Loaders = {};
  for (const [name, load] of Object.entries(table())) {
    const exported = (await load()) as object;
    loaders[name] = () => Object.defineProperty({ ...exported }, '__esModule', { value: true });
  }
  return loaders;
}

/** A starter's `module.exports = { escape }` exports the global, where its author never wrote that function. */
function withoutGlobals(exported: unknown): unknown {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object(exported))))
    if (typeof value === 'function' && value === GLOBALS[name]?.value) Reflect.deleteProperty(Object(exported), name);
  return exported;
}

/** The suite gets the framework's names as parameters, so that nothing a solution does to a global reaches it. */
export async function loadSuite(framework: string, api: Record<string, unknown>): Promise<void> {
  const solution = await solutionLoaders();
  const loaded = new Map<string, { exports: unknown }>();
  const load = (name: string): unknown => {
    const known = loaded.get(name);
    if (known) return known.exports;
    const module = { exports: {} };
    loaded.set(name, module);
    const { code, imports } = plan.modules[name];
    const filename = join(BUILD, name);
    const require = (specifier: string): unknown => {
      if (specifier === framework) return api;
      if (!specifier.startsWith('.')) return createRequire(filename)(specifier);
      const { helper, own } = imports[specifier] ?? {};
      if (helper) return load(helper);
      if (own) return withoutGlobals(solution[own]());
      throw new Error(`The tests import ${specifier}, and the solution has no such file.`);
    };
    const meta = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
    const text = `return function (${NAMES}) {${code.replace(/^#!.*/, '')}\n}`;
    const run = compileFunction(text, Object.keys(api), { filename: 'suite' })(...Object.values(api));
    run(module.exports, require, module, filename, meta.dirname, meta);
    return module.exports;
  };
  load(plan.file);
}
