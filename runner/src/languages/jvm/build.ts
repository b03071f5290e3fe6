import { join } from 'node:path';
import { changedParameterOf, methodsOf, resultTypeOf, type Signature } from '../../model/signature.ts';
import { CompileError } from '../../model/submission.ts';
import { type Artifact, type Attempt, type Build, type BuildContext, OUT } from '../language.ts';
import { archiveOption, rehearse } from './archive.ts';
import { parseClassFile } from './class-file.ts';
import { findCalled, findMain } from './entry.ts';
import { compileWithImports, type ImplicitImports } from './imports.ts';
import { COMPILER_OPTIONS, JVM_OPTIONS } from './jdk.ts';
import { LAUNCHER } from './launch.ts';
import argumentsSource from './runtime/Arguments.java?raw';
import callsSource from './runtime/Calls.java?raw';
import jsonSource from './runtime/Json.java?raw';
import launcherSource from './runtime/Launcher.java?raw';
import nodesSource from './runtime/Nodes.java?raw';
import targetSource from './runtime/Target.java?raw';
import { argumentShapes, plainShape } from './shapes.ts';
import listNodeSource from './supplied/ListNode.java?raw';
import pairSource from './supplied/Pair.java?raw';
import treeNodeSource from './supplied/TreeNode.java?raw';

/** How one language's sources become classes. */
export interface Compiler {
  /** Java sources that `command` needs in the tools' jar, by file name. */
  tools: Record<string, string>;
  /** A program with the class `umpire.Rehearsal`, which uses what solutions commonly do. */
  rehearsal: { name: string; text: string };
  implicitImports: ImplicitImports;
  /** Jars that its programs need. */
  libraries: string[];
  /** What follows `java` and its options. */
  command(toolsJar: string, sources: string[], outputFolder: string, options?: string[]): string[];
  /** Further arguments that may cure this failure. */
  remedy?(log: string): string[] | undefined;
  starter(signature: Signature): string;
}

const CLASSES = `${OUT}/classes`;
const JAR = 'classes.jar';
export const RUNTIME_SOURCES: Record<string, string> = {
  'Arguments.java': argumentsSource,
  'Calls.java': callsSource,
  'Json.java': jsonSource,
  'Launcher.java': launcherSource,
  'Nodes.java': nodesSource,
  'Target.java': targetSource,
};
/** What a function can use without defining it. Kotlin gets these too, so it need not check their links for null. */
const SUPPLIED_SOURCES = { 'ListNode.java': listNodeSource, 'Pair.java': pairSource, 'TreeNode.java': treeNodeSource };
const AS_TOOL_OPTIONS = COMPILER_OPTIONS.map((option) => `-J${option}`);

async function packClasses(context: BuildContext): Promise<void> {
  await context.run([context.toolchain.facts.jar, ...AS_TOOL_OPTIONS, '-c0Mf', JAR, '-C', CLASSES, '.']);
  context.remove(CLASSES);
}

/** Each step has a folder of its own, because an archive records where its jars are. */
async function prepare(
  build: Build,
  compiler: Compiler,
): Promise<{ toolsJar: string; compilerArchive: string; runArchive: string; jars: string[] }> {
  const sources = { ...RUNTIME_SOURCES, ...SUPPLIED_SOURCES, ...compiler.tools };
  const makeTools = async (context: BuildContext): Promise<void> => {
    for (const [name, text] of Object.entries(sources)) context.write(name, text);
    const options = [...AS_TOOL_OPTIONS, '-proc:none', '-XDstringConcat=inline', '-d', CLASSES];
    await context.run([context.toolchain.facts.javac, ...options, ...Object.keys(sources)]);
    await packClasses(context);
  };
  const toolsJar = join(await build.shared(sources, makeTools, true), JAR);

  const { name, text } = compiler.rehearsal;
  const compiling = [...COMPILER_OPTIONS, ...compiler.command(toolsJar, [name], CLASSES)];
  const rehearseCompiling = async (context: BuildContext): Promise<void> => {
    context.write(name, text);
    await rehearse(context, compiling);
    await packClasses(context);
  };
  const compilerArchive = await build.shared([compiling, text], rehearseCompiling, true);

  const jars = [toolsJar, join(compilerArchive, JAR), ...compiler.libraries];
  const running = [...JVM_OPTIONS, '-Xmx256m', '-cp', jars.join(':'), LAUNCHER, 'rehearse'];
  const runArchive = await build.shared(running, (context) => rehearse(context, running), true);
  return { toolsJar, compilerArchive, runArchive, jars };
}

export async function buildWith(build: Build, compiler: Compiler): Promise<Artifact> {
  const { toolsJar, compilerArchive, runArchive, jars } = await prepare(build, compiler);
  const java = [build.toolchain.facts.java, ...COMPILER_OPTIONS, archiveOption(compilerArchive)];
  const libraries = build.provided.filter((name) => name.endsWith('.jar'));
  const compiled = [...libraries, ...(build.provided.some((name) => name.endsWith('.class')) ? ['.'] : [])];
  const { signature } = build;
  if (signature) compiled.push(toolsJar);
  const options = compiled.length > 0 ? ['-classpath', compiled.join(':')] : [];
  const argv = [...java, ...compiler.command(toolsJar, build.sources, CLASSES, options)];
  const compile = async (): Promise<Attempt> => {
    const first = await build.attempt(argv);
    const remedy = first.ok ? undefined : compiler.remedy?.(first.log);
    return remedy && (await build.attempt([...argv, ...remedy])).ok ? { ok: true, log: '' } : first;
  };
  const { ok, log } = await (signature ? compileWithImports(build, compiler.implicitImports, compile) : compile());
  if (!ok) throw new CompileError(log);

  const classFiles = build.list(CLASSES).filter((name) => name.endsWith('.class'));
  const classes = classFiles.map((name) => parseClassFile(build.read(name)));
  const artifactOf = (words: string[]): Artifact => ({
    archive: runArchive,
    // The solution's own folder has the files that it loads as resources.
    classPath: [...jars, ...libraries, CLASSES, '.'].join(':'),
    words: JSON.stringify(words),
  });
  if (!signature) {
    const { owner, method } = findMain(build, classes);
    return artifactOf(['program', owner.name, method.descriptor === '()V' ? '0' : '1']);
  }
  const starter = compiler.starter(signature);
  const called = findCalled(build, classes, signature, starter);
  const methods = methodsOf(signature).flatMap((wanted, at) => {
    const { method } = called[at];
    const shapes = argumentShapes(method, wanted, classes) ?? [];
    const changed = changedParameterOf(wanted);
    return [method.name, method.descriptor, shapes.join(' '), String(changed), plainShape(resultTypeOf(wanted))];
  });
  return artifactOf(['function', called[0].owner.name, starter, ...methods]);
}
