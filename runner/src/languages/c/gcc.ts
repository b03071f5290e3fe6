/** What C and C++ share. Clang answers the same questions. */

import { dirname, isAbsolute, join, normalize } from 'node:path';
import { CompileError } from '../../model/submission.ts';
import { type Build, type BuildContext, type Probe, TEMPORARY, type Toolchain } from '../language.ts';
import { asArgument, EXECUTABLE, outputOf } from '../steps.ts';

export type Dialect = 'c' | 'c++';

/** GCC 14 and Clang 16 made errors of what other judges let pass, such as a `qsort` comparison that takes `int *`. */
function quietOptions(family: string, dialect: Dialect): string {
  if (family === 'clang') return '-w -Wno-everything';
  return dialect === 'c' ? '-w -fpermissive' : '-w';
}

/** Only memory checks need it. */
function addr2lineOf(probe: Probe): string {
  try {
    return probe.realPath(probe.find('addr2line'));
  } catch {
    return '';
  }
}

export async function locateCompiler(probe: Probe, dialect: Dialect): Promise<Toolchain> {
  // The compiler is called by the name it was found under: `clang++` and `clang` are one file.
  const compiler = probe.program;
  const real = probe.realPath(compiler);
  const [version, search, folders] = await Promise.all([
    probe.run([compiler, '--version']),
    probe.run([compiler, '-x', dialect, '-E', '-v', '/dev/null']),
    probe.run([compiler, '-print-search-dirs']),
  ]);
  const includes = /#include <\.\.\.> search starts here:\n(.*?)End of search list/s.exec(search)?.[1] ?? '';
  // One that is not the system's own may have its linker and a C library anywhere.
  const linking = Array.from(folders.matchAll(/^(?:programs|libraries): =(.*)/gm), ([, list]) => list.split(':'));
  const family = /^gcc version/m.test(search) ? 'gcc' : 'clang';
  const prefix = dirname(dirname(real));
  const nm = probe.find('nm');
  return {
    version: version.split('\n')[0],
    facts: { compiler, nm, addr2line: addr2lineOf(probe), family, dialect, quiet: quietOptions(family, dialect) },
    runPaths: ['lib', 'lib64'].map((folder) => join(prefix, folder)),
    buildPaths: [
      nm,
      ...['bin', 'libexec'].map((folder) => join(prefix, folder)),
      ...includes.split('\n').flatMap((line) => (line.trim() ? [line.trim()] : [])),
      ...linking.flat().filter(isAbsolute),
    ],
    watch: [compiler, real],
  };
}

/** The compiler with its options, before any file. */
export function compilerCommand({ toolchain, flags }: BuildContext, extra: string[] = []): string[] {
  const { compiler, quiet } = toolchain.facts;
  // A teacher who asks for warnings, or makes errors of them, must get them.
  const silence = flags.some((flag) => /^-(W(?![lap],|no-)|pedantic)/.test(flag)) ? [] : quiet.split(' ');
  return [compiler, ...flags.filter((flag) => !flag.startsWith('-l')), ...extra, '-pipe', ...silence];
}

/** The files to compile: all but those that another one includes, as the preprocessor reports. */
export async function translationUnits(build: Build, dialect: Dialect, extra: string[]): Promise<string[]> {
  if (build.sources.length === 1) return build.sources;
  const included = new Set<string>();
  for (const source of build.sources) {
    const rule = await build.run([
      ...compilerCommand(build, extra),
      '-x',
      dialect,
      '-MM',
      '-MT',
      'x',
      asArgument(source),
    ]);
    const [, , ...files] = rule.replaceAll('\\\n', ' ').split(/(?<!\\)\s+/);
    for (const file of files) included.add(normalize(file.replaceAll('\\ ', ' ')));
  }
  return build.sources.filter((source) => !included.has(source));
}

export interface ObjectFile {
  source: string;
  path: string;
  hasMain: boolean;
}

export async function compileObjects(
  build: Build,
  dialect: Dialect,
  units: string[],
  extra: string[],
): Promise<ObjectFile[]> {
  const objects: ObjectFile[] = [];
  for (const [index, source] of units.entries()) {
    const path = `${TEMPORARY}/${index}.o`;
    await build.run([...compilerCommand(build, extra), '-c', '-x', dialect, asArgument(source), '-o', path]);
    const symbols = await outputOf(build, [build.toolchain.facts.nm, '-g', path]);
    objects.push({ source, path, hasMain: / T _?main$/m.test(symbols) });
  }
  return objects;
}

export function linkCommand(build: Build, inputs: string[], extra: string[]): string[] {
  // Libraries go last, where the linker wants them.
  return [
    ...compilerCommand(build, extra),
    ...inputs,
    ...['-x', 'none', ...build.provided.filter((name) => /\.[oa]$/.test(name)).map(asArgument)],
    '-o',
    EXECUTABLE,
    ...build.flags.filter((flag) => flag.startsWith('-l')),
  ];
}

/** Of several files with a `main`, the others are linked only if the entry point cannot do without their functions. */
export async function buildExecutable(build: Build, dialect: Dialect, extra: string[]): Promise<void> {
  const units = await translationUnits(build, dialect, extra);
  if (units.length === 1)
    return void (await build.run(linkCommand(build, ['-x', dialect, asArgument(units[0])], extra)));
  const objects = await compileObjects(build, dialect, units, extra);
  const mains = objects.filter(({ hasMain }) => hasMain);
  const entry = build.chooseEntry(mains, ({ source }) => source);
  const inputs = [entry, ...objects.filter(({ hasMain }) => !hasMain)].map(({ path }) => path);
  const { ok, log } = await build.attempt(linkCommand(build, inputs, extra));
  if (ok) return;
  const others = mains.filter((object) => object !== entry).map(({ path }) => path);
  const withOthers = linkCommand(build, [...inputs, ...others, '-Wl,--allow-multiple-definition'], extra);
  if (others.length === 0 || !/undefined (reference|symbol)/i.test(log)) throw new CompileError(log);
  await build.run(withOthers);
}
