import { basename, join, parse } from 'node:path';
import { archiveOption } from '../../../languages/jvm/archive.ts';
import { parseClassFile } from '../../../languages/jvm/class-file.ts';
import { COMPILER_OPTIONS } from '../../../languages/jvm/jdk.ts';
import { OPEN_DESCRIPTORS } from '../../../languages/jvm/launch.ts';
import { type Artifact, type Build, OUT } from '../../../languages/language.ts';
import type { Sources } from '../../../model/submission.ts';
import type { Driver, Suite } from '../framework.ts';
import { isInstalled, REQUIRED, SYSTEM_FOLDER, SYSTEM_JARS, type Version } from './jars.ts';
import { settleNamesakes } from './namesakes.ts';
import { compileCommand, prepareTools } from './tools.ts';

const [SOLUTION_CLASSES, SUITE_CLASSES] = [`${OUT}/solution`, `${OUT}/suite`];
const LOCAL_CLASS = /\$\d/;
const TEST_METHOD = /^[ \t]*@(org\.junit[\w.]*\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)\b/m;

function isOfSolution(name: string, { file, layout }: Suite): boolean {
  return basename(name) !== basename(file) && layout.some((path) => basename(path) === basename(name));
}

/** The author's own tests take no part, so one that no longer compiles does no harm. */
function withoutOwnTests(sources: Sources, suite: Suite): Sources {
  const names = suite.files.map((name) => basename(name));
  const files = sources.files.filter(
    ({ name, text }) =>
      name === sources.main || isOfSolution(name, suite) || !(names.includes(basename(name)) || TEST_METHOD.test(text)),
  );
  return { ...sources, files };
}

/** The suite's file, and those beside it whose classes it names, however indirectly. */
function sourcesOf(build: Build, suite: Suite): string[] {
  // A copy of the reference beside the suite must not be tested in the solution's place.
  const others = suite.files.filter((name) => name.endsWith('.java') && !isOfSolution(name, suite));
  const used = new Set([suite.file]);
  for (const name of used) {
    const words = new Set(String(build.read(name)).split(/[^\p{L}\p{N}_$]+/u));
    for (const other of others) if (words.has(parse(other).name)) used.add(other);
  }
  return [...used];
}

async function buildSuite(build: Build, suite: Suite, version: Version): Promise<Artifact> {
  const { jars, defaults, compilerArchive, runArchive } = await prepareTools(build, version);
  const hasClasses = build.provided.some((name) => name.endsWith('.class'));
  const job = {
    solution: build.sources.filter((name) => !suite.files.includes(name)),
    suite: sourcesOf(build, suite),
    classPath: [...jars, SOLUTION_CLASSES, ...(hasClasses ? ['.'] : []), defaults],
    output: OUT,
  };
  settleNamesakes(build, suite, job.solution, job.suite);
  const java = [build.toolchain.facts.java, ...COMPILER_OPTIONS, archiveOption(compilerArchive)];
  await build.run([...java, ...compileCommand(jars[0], build.flags, job)]);
  for (const name of suite.files) if (name.endsWith('.java')) build.remove(name);

  const classes = build
    .list(SUITE_CLASSES)
    .map((name) => parseClassFile(build.read(name)))
    .filter(({ name, sourceFile }) => sourceFile === basename(suite.file) && !LOCAL_CLASS.test(name))
    .map(({ name }) => name);
  return {
    archive: runArchive,
    // The solution comes late, so that none of its classes stands in for one of the teacher's.
    classPath: [...jars, SUITE_CLASSES, SOLUTION_CLASSES, '.', defaults].join(':'),
    words: JSON.stringify(['program', `umpire.JUnit${version}`, '1']),
    classes: classes.sort().join(' '),
  };
}

export function junitDriver(version: Version): Driver {
  return {
    async locate(probe, language) {
      const jdk = await language.locate(probe);
      const release = /\d+(\.\d+)+/.exec(basename(probe.realPath(REQUIRED[version][0])))?.[0] ?? version;
      return {
        ...jdk,
        version: `JUnit ${release}`,
        facts: isInstalled(version) ? jdk.facts : { ...jdk.facts, absent: 'It runs only from jars in provided/.' },
        // A jar's manifest may name any other there.
        runPaths: [...jdk.runPaths, SYSTEM_FOLDER],
        watch: [...jdk.watch, ...SYSTEM_JARS],
      };
    },
    arrange: withoutOwnTests,
    build: (build, suite) => buildSuite(build, suite, version),
    launch(run, language) {
      const [java, ...rest] = language.launch(run).argv;
      // Maven, Gradle and IntelliJ all run tests with assertions on, so a test may check with `assert`.
      return { argv: [java, '-ea', OPEN_DESCRIPTORS, ...rest, join(run.dir, SOLUTION_CLASSES), run.artifact.classes] };
    },
  };
}
