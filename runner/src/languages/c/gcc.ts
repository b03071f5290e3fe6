import { dirname, join, normalize } from 'node:path';
import { asArgument, type Build, type Command, OUT, type Probe, type Run, type Toolchain } from '../language.ts';

export const EXECUTABLE = `${OUT}/program`;

/** What C and C++ share. Clang answers the same questions. */
export async function locateCompiler(probe: Probe, language: 'c' | 'c++'): Promise<Toolchain> {
  // The compiler is called by the name it was found under: `clang++` and `clang` are one file.
  const compiler = probe.program;
  const real = probe.realPath(compiler);
  const [version, search] = await Promise.all([
    probe.run([compiler, '--version']),
    probe.run([compiler, '-x', language, '-E', '-v', '/dev/null']),
  ]);
  const includes = /#include <\.\.\.> search starts here:\n(.*?)End of search list/s.exec(search)?.[1] ?? '';
  const prefix = dirname(dirname(real));
  return {
    version: version.split('\n')[0],
    facts: { compiler, libraries: join(prefix, 'lib') },
    runPaths: ['lib', 'lib64'].map((folder) => join(prefix, folder)),
    buildPaths: [
      ...['bin', 'libexec'].map((folder) => join(prefix, folder)),
      ...includes.split('\n').flatMap((line) => (line.trim() ? [line.trim()] : [])),
    ],
    watch: [compiler, real],
  };
}

/**
 * The files to compile: all but those that another one includes, as the preprocessor reports. Several files with a
 * `main` each are left for the linker to refuse.
 */
export async function translationUnits(build: Build, language: 'c' | 'c++'): Promise<string[]> {
  if (build.sources.length === 1) return build.sources;
  const included = new Set<string>();
  for (const source of build.sources) {
    const argv = [
      build.toolchain.facts.compiler,
      ...build.flags,
      '-x',
      language,
      '-MM',
      '-MT',
      'x',
      asArgument(source),
    ];
    const [, , ...files] = (await build.run(argv)).replaceAll('\\\n', ' ').split(/(?<!\\)\s+/);
    for (const file of files) included.add(normalize(file.replaceAll('\\ ', ' ')));
  }
  return build.sources.filter((source) => !included.has(source));
}

export function compileCommand(build: Build, language: 'c' | 'c++', units: string[], extra: string[] = []): string[] {
  // Libraries go last, where the linker wants them.
  const libraries = build.flags.filter((flag) => flag.startsWith('-l'));
  const options = build.flags.filter((flag) => !flag.startsWith('-l'));
  const files = ['-x', language, ...units.map(asArgument)];
  return [
    build.toolchain.facts.compiler,
    ...options,
    ...extra,
    '-pipe',
    '-w',
    ...files,
    '-o',
    EXECUTABLE,
    ...libraries,
  ];
}

export function launchExecutable({ dir }: Run): Command {
  return { argv: [join(dir, EXECUTABLE)] };
}
