/** A language that umpire.yaml defines with commands alone. */
import { readdirSync } from 'node:fs';

import { dirname, join } from 'node:path';
import { NO_ALLOWANCE } from '../model/limits.ts';
import type { Conventions } from './conventions.ts';
import type { Artifact, Build, Language, Probe, Run, Toolchain } from './language.ts';
import { asArgument, EXECUTABLE } from './steps.ts';

export interface Definition {
  name?: string;
  extensions: string[];
  program: string;
  build?: string[];
  run: string[];
  /** What its programs may read, beyond the system's libraries. */
  paths?: string[];
  env?: Record<string, string>;
  outOfMemory?: string;
  selfTest?: string;
}

export const PLACEHOLDERS = ['program', 'flags', 'main', 'sources', 'executable', 'folder', 'memoryMb'] as const;

type Values = Record<(typeof PLACEHOLDERS)[number], string[]>;

/** A word that is a placeholder alone becomes as many words as it stands for. */
function filledIn(words: string[], values: Values): string[] {
  const pattern = new RegExp(`\\{(${PLACEHOLDERS.join('|')})\\}`, 'g');
  return words.flatMap((word) => {
    const whole = PLACEHOLDERS.find((name) => word === `{${name}}`);
    return whole ? values[whole] : word.replace(pattern, (_, name: keyof Values) => values[name].join(' '));
  });
}

/** A path with all that is under it. A folder is listed too, since it changes when it gains or loses a file. */
function treeOf(path: string): string[] {
  if (/^\/(proc|sys|dev)(\/|$)/.test(path)) return [];
  try {
    const entries = readdirSync(path, { withFileTypes: true });
    return [path, ...entries.flatMap((entry) => (entry.isDirectory() ? treeOf : String)(join(path, entry.name)))];
  } catch {
    // It is a file, or nothing that its programs could list either.
    return [path];
  }
}

async function locate(probe: Probe, { build, run, paths = [] }: Definition): Promise<Toolchain> {
  const real = probe.realPath(probe.program);
  const commandOf = ([name]: string[]): string => (name.startsWith('{') ? name : probe.find(name));
  const [builder, runner] = [build ? commandOf(build) : '', commandOf(run)];
  const programs = [real, ...[builder, runner].filter((path) => path.startsWith('/'))];
  const version = await probe.run([probe.program, '--version']).catch(() => '');
  const prefix = dirname(dirname(real));
  return {
    version: version.trim().split('\n')[0] || real,
    facts: { program: probe.program, builder, runner },
    runPaths: [...programs, join(prefix, 'lib'), join(prefix, 'share'), ...paths, ...(await probe.libraries(real))],
    buildPaths: [join(prefix, 'bin')],
    watch: [...programs, ...paths.flatMap(treeOf)],
  };
}

function valuesOf({ toolchain: { facts }, artifact, dir, cwd, memoryMb }: Run): Values {
  const [flags, sources] = [JSON.parse(artifact.flags), JSON.parse(artifact.sources)];
  // A command may put a name inside a longer path, so names stay as they are wherever that finds the file.
  const pathOf = (name: string): string => (cwd === dir ? name : join(dir, name));
  return {
    program: [facts.program],
    flags,
    sources: sources.map(pathOf),
    main: [pathOf(artifact.main)],
    executable: [join(dir, EXECUTABLE)],
    folder: [dir],
    memoryMb: [String(memoryMb)],
  };
}

/** Nothing is known of its syntax. Any file could be the `{main}` of its commands; without one, all are built together. */
function conventionsOf({ build = [], run }: Definition): Conventions {
  const [any, none] = [/\S/, /(?!)/g];
  const hasMain = [...build, ...run].some((word) => word.includes('{main}'));
  const common = { stringOrComment: none, readsInput: any, isTest: none };
  return hasMain ? { ...common, starts: any } : { ...common, starts: none, declares: () => [] };
}

export function customLanguage(id: string, definition: Definition): Language {
  const { name = id, extensions, program, env, outOfMemory, selfTest = '' } = definition;
  return {
    id,
    name,
    extensions,
    programs: [program],
    install: `put ${program} on the PATH, or correct its entry in umpire.yaml`,
    conventions: conventionsOf(definition),
    flags: [],
    allowance: NO_ALLOWANCE,
    buildCost: definition.build ? 1 : 0,
    definition,
    outOfMemory: outOfMemory === undefined ? undefined : new RegExp(outOfMemory),
    // Its command may be a script that hands over to the runtime.
    executes: true,
    selfTest,
    locate: (probe) => locate(probe, definition),
    async build(build: Build): Promise<Artifact> {
      const { toolchain, flags, sources } = build;
      const main = asArgument(build.main);
      const artifact = { main, flags: JSON.stringify(flags), sources: JSON.stringify(sources.map(asArgument)) };
      const command = definition.build?.with(0, toolchain.facts.builder);
      if (command)
        await build.run(filledIn(command, valuesOf({ toolchain, artifact, dir: '.', cwd: '.', memoryMb: 0 })), { env });
      return artifact;
    },
    launch: (run) => ({
      argv: filledIn(definition.run.with(0, run.toolchain.facts.runner), valuesOf(run)),
      env,
    }),
  };
}
