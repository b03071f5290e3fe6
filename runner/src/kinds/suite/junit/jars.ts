/** Which jars a suite is built and run with. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Build } from '../../../languages/language.ts';
import { JudgeError } from '../../../model/errors.ts';

export type Version = 4 | 5;

/** The path of an installed one, or the bytes of a provided one. */
export type Jar = string | Buffer;

export const SYSTEM_FOLDER = '/usr/share/java';
const inSystem = (names: string): string[] => names.split(' ').map((name) => join(SYSTEM_FOLDER, `${name}.jar`));

/** The first of each has the framework's version in its file's true name. */
export const REQUIRED: Record<Version, string[]> = {
  4: inSystem('junit4'),
  5: inSystem(
    'junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine ' +
      'junit-platform-launcher opentest4j apiguardian-api',
  ),
};
/** A suite may use these too, where they are installed. */
export const SYSTEM_JARS: string[] = [
  ...REQUIRED[4],
  ...REQUIRED[5],
  ...inSystem('hamcrest univocity-parsers assertj-core byte-buddy'),
];

/** Jars that have these classes can run tests by themselves. A zip file holds its entries' names as they are. */
const RUNNERS: Record<Version, string[]> = {
  4: ['org/junit/runner/JUnitCore.class'],
  5: ['org/junit/platform/launcher/core/LauncherFactory.class', 'org/junit/jupiter/engine/JupiterTestEngine.class'],
};

export function isInstalled(version: Version): boolean {
  return REQUIRED[version].every((path) => existsSync(path));
}

/** In the class path's order. The teacher's jars win, but a part of JUnit is never mixed into another release of it. */
export function jarsFor(build: Build, version: Version): Jar[] {
  const provided = build.provided.filter((name) => name.endsWith('.jar')).map((name) => build.read(name));
  const isSupplied = RUNNERS[version].every((entry) => provided.some((bytes) => bytes.includes(entry)));
  if (!isSupplied && !isInstalled(version))
    throw new JudgeError(
      `JUnit ${version} is not installed, and provided/ has no jar that can run it. To install it: apt install junit${version}`,
    );
  const first = isSupplied ? [] : REQUIRED[version];
  const last = SYSTEM_JARS.filter((path) => !first.includes(path) && existsSync(path));
  return [...first, ...provided, ...last];
}
