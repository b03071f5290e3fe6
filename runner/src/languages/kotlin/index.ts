import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildWith, type Compiler } from '../jvm/build.ts';
import { COMPILER_OPTIONS, locateJdk } from '../jvm/jdk.ts';
import { ON_THE_JVM } from '../jvm/language.ts';
import type { Build, Language, Probe, Toolchain } from '../language.ts';
import { asArgument } from '../steps.ts';
import { implicitImports } from './imports.ts';
import rehearsal from './Rehearsal.kt?raw';
import { starter } from './starter.ts';

const COMPILER_JAR = 'lib/kotlin-compiler.jar';
const COMPILER_CLASS = 'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler';
/** Keeps two complaints out of compile errors: that it cannot unpack its terminal library, and JDK 24's about Unsafe. */
const QUIET = ['-Dkotlin.colors.enabled=false', '--sun-misc-unsafe-memory-access=allow'];
const LIBRARY_JAR = 'lib/kotlin-stdlib.jar';
/** Where JetBrains, Homebrew and conda-forge keep Kotlin, from the folder above the launcher's. */
const HOMES = ['.', 'libexec', 'libexec/kotlin'];
const ALWAYS = [
  '-nowarn',
  '-no-reflect',
  '-Xdisable-default-scripting-plugin',
  '-Xallow-kotlin-package',
  // Lambdas made through invokedynamic would slow the start of every run.
  '-Xlambdas=class',
  '-Xsam-conversions=class',
];

/** Without the launcher script, whose own class loader cannot use an archive. */
function compilerIn(home: string): string[] {
  return [...QUIET, '-cp', join(home, COMPILER_JAR), COMPILER_CLASS, '-kotlin-home', home];
}

async function locate(probe: Probe): Promise<Toolchain> {
  const prefix = dirname(dirname(probe.realPath(probe.program)));
  const home = HOMES.map((folder) => join(prefix, folder)).find((folder) => existsSync(join(folder, COMPILER_JAR)));
  if (!home) throw new Error(`there is no ${COMPILER_JAR} under ${prefix}`);
  const jdk = await locateJdk(probe, probe.find('javac'));
  const banner = await probe.run([jdk.facts.java, ...COMPILER_OPTIONS, ...compilerIn(home), '-version']);
  return {
    version: `Kotlin ${/kotlinc-jvm (\S+)/.exec(banner)?.[1] ?? 'of unknown version'} on ${jdk.version}`,
    facts: { ...jdk.facts, home },
    runPaths: [...jdk.runPaths, join(home, LIBRARY_JAR)],
    buildPaths: [home],
    watch: [...jdk.watch, join(home, COMPILER_JAR), join(home, LIBRARY_JAR)],
  };
}

function kotlinc({ toolchain, flags }: Build): Compiler {
  const { home } = toolchain.facts;
  return {
    tools: {},
    rehearsal: { name: 'Rehearsal.kt', text: rehearsal },
    implicitImports,
    libraries: [join(home, LIBRARY_JAR)],
    command(_toolsJar, sources, outputFolder, options = []) {
      return [...compilerIn(home), ...ALWAYS, ...flags, ...options, '-d', outputFolder, ...sources.map(asArgument)];
    },
    // Online judges run older Kotlins, where toUpperCase, appendln and the like are not yet errors.
    remedy: (log) => (/error: .* is deprecated/.test(log) ? ['-api-version', '2.0'] : undefined),
    starter,
  };
}

export const kotlin: Language = {
  ...ON_THE_JVM,
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  programs: ['kotlinc'],
  install: 'npm run toolchains, or put a JDK and kotlinc from kotlinlang.org on the PATH',
  flags: [],
  buildCost: 4,
  selfTest: 'fun main() = println(readln().trim().split(" ").sumOf { it.toInt() })\n',
  locate,
  build: (build) => buildWith(build, kotlinc(build)),
  starter,
};
