/** The solution and the suite are built apart, so that neither's messages quote the other and a missing export is no error. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join, normalize, relative } from 'node:path';
import { deflateSync } from 'node:zlib';
import { bundle, esbuildCommand, sharedPreload } from '../../../languages/javascript/build.ts';
import { type Artifact, type Build, OUT, TEMPORARY } from '../../../languages/language.ts';
import { asArgument } from '../../../languages/steps.ts';
import { JudgeError } from '../../../model/errors.ts';
import { BUILD_ID, INSTALL_DIR } from '../../../storage/install.ts';
import type { Driver, Suite } from '../framework.ts';
import type { Flavour } from './index.ts';
import { PLAN_FILE, type Plan, type Target } from './plan.ts';

const SCRIPT = /\.[cm]?[jt]s$/;
const RELATIVE_REQUIRE = /\brequire\("(\.[^"]*)"\)/g;
const runtimeOf = (flavour: Flavour): string => join(INSTALL_DIR, `runner/dist/${flavour}.cjs`);

/** A path's parts from last to first, without what an import may leave out. */
function partsOf(path: string): string[] {
  const bare = normalize(path).replace(SCRIPT, '');
  return bare
    .replace(/\/index$/, '')
    .split('/')
    .reverse();
}

/** The author's file for an import. The teacher's folders need not be the author's, so the longest same ending wins. */
function solutionFileFor(path: string, files: string[], build: Build, { module }: Suite): string | undefined {
  const wanted = partsOf(path);
  const likeness = (name: string): number => {
    const parts = partsOf(name);
    const same = parts.findIndex((part, at) => part !== wanted[at]);
    return same < 0 ? parts.length + 0.5 : same;
  };
  const [best] = files
    .filter((name) => likeness(name) > 0)
    .sort((a, b) => likeness(b) - likeness(a) || Number(b === build.main) - Number(a === build.main));
  const isOwn = !build.provided.includes(build.main);
  return best ?? (isOwn && wanted[0] === partsOf(module)[0] ? build.main : undefined);
}

async function toCommonJs(build: Build, name: string): Promise<string> {
  const output = `${TEMPORARY}/suite.cjs`;
  const options = ['--format=cjs', '--supported:dynamic-import=false', '--define:import.meta=__importMeta'];
  const argv = esbuildCommand(build, [...options, `--outfile=${output}`, asArgument(name)]);
  const { ok, log } = await build.attempt(argv.filter((word) => !['--bundle', '--packages=external'].includes(word)));
  // No part of the solution was read, so the fault is the problem's. Only the first line is free of source.
  if (!ok) throw new JudgeError(`${name} cannot be compiled: ${log.split('\n')[0].replace(/^.*?\[ERROR\] /, '')}`);
  return build.read(output).toString();
}

/** One bundle, so that files share their state. Each is loaded only when the suite asks for it. */
function bundleSolution(build: Build, names: string[]): Promise<string> {
  const folder = dirname(build.main);
  const entryWith = (file: string, load: string): string => {
    const row = (name: string): string =>
      `${JSON.stringify(name)}: () => ${load}(${JSON.stringify(`./${relative(folder, name)}`)})`;
    build.write(join(folder, file), `globalThis.__umpireModules = { ${names.map(row).join()} };`);
    return join(folder, file);
  };
  return bundle(build, '', { script: entryWith('.script.js', 'require'), module: entryWith('.module.js', 'import') });
}

async function buildSuite(build: Build, suite: Suite, flavour: Flavour): Promise<Artifact> {
  build.write('package.json', '{}');
  const others = build.list('.').filter((name) => !name.startsWith(OUT) && !suite.files.includes(name));
  const loadable = others.filter((name) => SCRIPT.test(name) || extname(name) === '.json');
  const stems = suite.layout.map((name) => partsOf(name)[0]);
  // A copy of the reference beside the suite must not be tested in the solution's place.
  const helpers = suite.files.filter((name) => SCRIPT.test(name) && !stems.includes(partsOf(name)[0]));
  const modules: Plan['modules'] = {};
  const imported = new Set<string>();
  const queue = new Set([suite.file]);
  for (const name of queue) {
    const code = await toCommonJs(build, name);
    const imports: Record<string, Target> = {};
    for (const [, specifier] of code.matchAll(RELATIVE_REQUIRE)) {
      const path = join(dirname(name), specifier);
      const helper = helpers.find((other) => partsOf(other).join('/') === partsOf(path).join('/'));
      const own = helper ? undefined : solutionFileFor(path, loadable, build, suite);
      if (helper) queue.add(helper);
      if (own) imported.add(own);
      imports[specifier] = { helper, own };
    }
    modules[name] = { code, imports };
  }
  for (const name of suite.files) if (SCRIPT.test(name)) build.remove(name);

  const program = await bundleSolution(build, [...imported]);
  const plan: Plan = { file: suite.file, program, modules };
  build.write(PLAN_FILE, deflateSync(JSON.stringify(plan)));
  const shared = await build.shared(
    [BUILD_ID, flavour],
    async (context) => context.write('driver.cjs', readFileSync(runtimeOf(flavour))),
    true,
  );
  return { main: join(shared, 'driver.cjs'), flags: JSON.stringify(build.flags), preload: await sharedPreload(build) };
}

export function scriptDriver(flavour: Flavour, name: string): Driver {
  return {
    async locate(probe, language) {
      if (!existsSync(runtimeOf(flavour))) throw new Error(`${runtimeOf(flavour)} is missing`);
      const node = await language.locate(probe);
      return { ...node, version: `${node.version}, with ${name} built in`, watch: [...node.watch, runtimeOf(flavour)] };
    },
    build: (build, suite) => buildSuite(build, suite, flavour),
    launch: (run, language) => language.launch(run),
  };
}
