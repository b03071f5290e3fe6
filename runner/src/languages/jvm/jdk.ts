import { dirname, join } from 'node:path';
import type { Probe, Toolchain } from '../language.ts';

const OLDEST_RELEASE = 17;

/** For every JVM: one collector thread, no files under /tmp, and none of its own messages on standard output. */
export const JVM_OPTIONS = [
  '-XX:+UseSerialGC',
  '-XX:ActiveProcessorCount=1',
  '-XX:-UsePerfData',
  '-XX:+DisableAttachMechanism',
  '-XX:+DisplayVMOutputToStderr',
  '-Xlog:disable',
  '-Duser.language=en',
  '-Duser.country=US',
  ...['file', 'stdout', 'stderr'].map((stream) => `-D${stream}.encoding=UTF-8`),
];

/** A compiler ends too soon to repay the optimising JIT or the verifying of its own classes. */
export const COMPILER_OPTIONS = [
  ...JVM_OPTIONS,
  '-XX:TieredStopAtLevel=1',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:-BytecodeVerificationRemote',
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:+UseTransparentHugePages',
  '-Xmn128m',
  '-Xms256m',
  '-Xmx1500m',
  '-Xss64m',
];

export async function locateJdk(probe: Probe, javac: string): Promise<Toolchain> {
  const settings = await probe.run([javac, '-J-XshowSettings:properties', '-version']);
  const [home, version] = [/^\s*java\.home = (.+)$/m, /^\s*java\.version = (.+)$/m].map(
    (pattern) => pattern.exec(settings)?.[1],
  );
  if (!home || !version) throw new Error(`${javac} did not say where its JDK is`);
  if (Number.parseInt(version, 10) < OLDEST_RELEASE)
    throw new Error(`it needs JDK ${OLDEST_RELEASE} or later, and this is ${version}`);
  const inHome = (name: string): string => probe.realPath(join(home, name));
  const [java, machine] = [inHome('bin/java'), inHome('lib/server/libjvm.so')];
  const libraries = await Promise.all([java, machine, inHome('lib/libzip.so')].map((path) => probe.libraries(path)));
  // Distributions keep these in /etc.
  const settingsFiles = [
    inHome('lib/jvm.cfg'),
    inHome('conf/logging.properties'),
    dirname(inHome('conf/security/java.security')),
  ];
  return {
    version: `JDK ${version}`,
    facts: { java, javac: inHome('bin/javac'), jar: inHome('bin/jar') },
    runPaths: [home, ...settingsFiles, ...libraries.flat()],
    buildPaths: [],
    watch: [java, machine, inHome('lib/modules')],
  };
}
