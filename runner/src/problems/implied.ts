/** What a problem's folder makes plain, so that its YAML need not say it. */
import { join, parse } from 'node:path';
import { KINDS, kindOf } from '../kinds/kinds.ts';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import type { Problem } from '../model/problem.ts';
import { isFile, isFolder, readRegularFile } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { filesUnder, PROVIDED, providedNames, SOLUTIONS, visibleNames } from './folder.ts';
import type { Settings } from './problem-schema.ts';
import { listSolutions } from './solutions.ts';
import { MAX_FILE_BYTES, YamlFile } from './yaml-file.ts';

const TESTS = 'tests';

export type Implied = Pick<Settings, 'reference' | 'main'>;

/** A solution of which nothing is said must be right, so the only one can be the reference. */
export function impliedReference(dir: string, settings: Settings, languages: Languages): string | undefined {
  const [name, ...others] = listSolutions(dir, languages);
  const isSaid = settings.reference ?? settings.module ?? settings.solutions;
  return name === undefined || others.length > 0 || isSaid ? undefined : `${SOLUTIONS}/${name}`;
}

/** Cases that run tests/ as a suite, unless a misnamed file may have been meant as the cases. */
export function impliedCases(dir: string, languages: Languages): YamlFile | undefined {
  const isMisnamed = visibleNames(dir).some((name) => /^(?!problem\.ya?ml$).*\.ya?ml(\.txt)?$|^cases\b/i.test(name));
  const hasTests = filesUnder(join(dir, TESTS)).some((name) => languages.ofFile(name));
  return hasTests && !isMisnamed
    ? new YamlFile(join(dir, 'cases.yaml'), `${TESTS}:\n  - suite: ${TESTS}\n`)
    : undefined;
}

function starts(path: string, { conventions }: Language): boolean {
  const text = isFile(path) ? decodeText(readRegularFile(path, MAX_FILE_BYTES)) : '';
  return conventions.starts.test(text.replace(conventions.stringOrComment, ''));
}

/**
 * The one provided source that starts a program, where the reference starts none; without a reference, it must be called
 * `main`. Otherwise a `main` that a student left in for testing would be run in its place.
 */
export function impliedMain(problem: Problem, languages: Languages): string | undefined {
  const { dir, main, reference, groups } = problem;
  const names = providedNames(dir);
  const isProgram = (): boolean =>
    groups.every(({ cases }) => cases.every((spec) => kindOf(problem, spec) === KINDS[0]));
  if (main || names.length === 0 || !isProgram()) return undefined;
  // In a language of scripts, every file could start a program.
  const isStart = (path: string): boolean => {
    const language = languages.ofFile(path);
    return language?.conventions.declares !== undefined && starts(path, language);
  };
  const [name, ...others] = names.filter((one) => isStart(join(dir, PROVIDED, one)));
  if (name === undefined || others.length > 0) return undefined;
  if (reference === undefined) return parse(name).name.toLowerCase() === 'main' ? name : undefined;
  const path = join(dir, reference);
  const own = (isFolder(path) ? filesUnder(path).map((one) => join(path, one)) : [path]).filter(
    (one) => languages.ofFile(one) === languages.ofFile(name),
  );
  return own.length > 0 && !own.some(isStart) ? name : undefined;
}
