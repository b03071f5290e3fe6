/** Class-data sharing: a JVM maps the classes that a rehearsal loaded, and need not read and parse them again. */
import { join } from 'node:path';
import type { BuildContext } from '../language.ts';

const ARCHIVE = 'classes.jsa';

/** Runs `java` with these arguments and keeps its classes. Their class path must be jars that stay where they are. */
export async function rehearse(context: BuildContext, javaArguments: string[]): Promise<void> {
  const { java } = context.toolchain.facts;
  const { ok } = await context.attempt([java, `-XX:ArchiveClassesAtExit=${ARCHIVE}`, ...javaArguments]);
  // A JDK that lacks its own base archive cannot make one, and works without.
  if (!ok) await context.run([java, ...javaArguments]);
}

/** The JVM passes over an archive that is absent or outdated. */
export function archiveOption(folder: string): string {
  return `-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`;
}
