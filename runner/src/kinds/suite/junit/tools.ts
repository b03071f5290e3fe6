/** What all builds with the same jars share: copies of the provided ones, the driver, and archives that start both quickly. */
import { join, resolve } from 'node:path';
import compileSource from '../../../languages/java/Compile.java?raw';
import { rehearse } from '../../../languages/jvm/archive.ts';
import { RUNTIME_SOURCES } from '../../../languages/jvm/build.ts';
import { COMPILER_OPTIONS, JVM_OPTIONS } from '../../../languages/jvm/jdk.ts';
import { LAUNCHER, OPEN_DESCRIPTORS } from '../../../languages/jvm/launch.ts';
import type { Build, BuildContext } from '../../../languages/language.ts';
import { jarsFor, type Version } from './jars.ts';
import compileSuiteSource from './runtime/CompileSuite.java?raw';
import gradedTestSource from './runtime/GradedTest.java?raw';
import junit4Source from './runtime/JUnit4.java?raw';
import junit5Source from './runtime/JUnit5.java?raw';
import missingSource from './runtime/Missing.java?raw';
import rehearsal4 from './runtime/Rehearsal4.java?raw';
import rehearsal5 from './runtime/Rehearsal5.java?raw';
import repairSource from './runtime/Repair.java?raw';
import reporterSource from './runtime/Reporter.java?raw';

export interface Tools {
  /** The driver's, and then the frameworks'. */
  jars: string[];
  /** Classes for a suite that brings none of the same name. */
  defaults: string;
  compilerArchive: string;
  runArchive: string;
}

export interface Compilation {
  solution: string[];
  suite: string[];
  classPath: string[];
  /** Its folders `solution` and `suite` get the classes. */
  output: string;
}

const JAVAC_OPTIONS = ['-proc:none', '-nowarn', '-XDsuppressNotes', '-XDstringConcat=inline'];
const AS_TOOL_OPTIONS = COMPILER_OPTIONS.map((option) => `-J${option}`);
const DRIVERS = { 4: junit4Source, 5: junit5Source };
const REHEARSALS = { 4: rehearsal4, 5: rehearsal5 };
const JAR = 'classes.jar';

/** What follows `java` and its options. */
export function compileCommand(toolsJar: string, flags: string[], job: Compilation): string[] {
  const tool = ['-cp', toolsJar, 'umpire.CompileSuite', job.output, job.classPath.join(':')];
  return [...tool, ...JAVAC_OPTIONS, ...flags, '--', ...job.solution, '--', ...job.suite];
}

async function packOwnClasses(context: BuildContext, folder: string): Promise<void> {
  await context.run([context.toolchain.facts.jar, ...AS_TOOL_OPTIONS, '-c0Mf', JAR, '-C', folder, 'umpire']);
  context.remove(`${folder}/umpire`);
}

/** Each step has a folder of its own, because an archive records where its jars are. */
export async function prepareTools(build: Build, version: Version): Promise<Tools> {
  const libraries = jarsFor(build, version);
  const names = libraries.map((jar, at) => (typeof jar === 'string' ? jar : `${at}.jar`));
  const sources = {
    ...RUNTIME_SOURCES,
    'Compile.java': compileSource,
    'CompileSuite.java': compileSuiteSource,
    'Missing.java': missingSource,
    'Repair.java': repairSource,
    'Reporter.java': reporterSource,
    'GradedTest.java': gradedTestSource,
    [`JUnit${version}.java`]: DRIVERS[version],
  };
  const makeTools = async (context: BuildContext): Promise<void> => {
    for (const [at, jar] of libraries.entries()) if (typeof jar !== 'string') context.write(names[at], jar);
    for (const [name, text] of Object.entries(sources)) context.write(name, text);
    const options = [...AS_TOOL_OPTIONS, ...JAVAC_OPTIONS, '-cp', names.join(':'), '-d', 'classes'];
    await context.run([context.toolchain.facts.javac, ...options, ...Object.keys(sources)]);
    await packOwnClasses(context, 'classes');
  };
  const folder = await build.shared([sources, libraries.map((jar) => jar.toString('base64'))], makeTools, true);
  const tools = [JAR, ...names].map((name) => resolve(folder, name));

  const job = { solution: [], suite: ['Rehearsal.java'], classPath: tools, output: 'classes' };
  const compiling = [...COMPILER_OPTIONS, ...compileCommand(tools[0], [], job)];
  const rehearseCompiling = async (context: BuildContext): Promise<void> => {
    context.write('Rehearsal.java', REHEARSALS[version]);
    await rehearse(context, compiling);
    await packOwnClasses(context, 'classes/suite');
  };
  const compilerArchive = await build.shared([compiling, REHEARSALS[version]], rehearseCompiling, true);

  const jars = [...tools, join(compilerArchive, JAR)];
  const driver = [LAUNCHER, 'program', `umpire.JUnit${version}`, '1', '.', `umpire.Rehearsal${version}`];
  const running = [
    ...JVM_OPTIONS,
    '-Xmx256m',
    OPEN_DESCRIPTORS,
    '-Dumpire.rehearsal',
    '-cp',
    jars.join(':'),
    ...driver,
  ];
  const runArchive = await build.shared(running, (context) => rehearse(context, running), true);
  return { jars, defaults: join(folder, 'classes'), compilerArchive, runArchive };
}
