/** Makes a problem of Umpire's own from one that is judged where it lies. */
import {
  constants,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { causeOf, codeOf, InputError } from '../model/errors.ts';
import type { Translated } from '../problems/foreign/translate.ts';
import { isFile, isFolder, isWithin, realPath, shownPath, statOrNothing } from '../storage/files.ts';

const STATEMENT = /^problem(?:\.([a-z-]+))?\.md$/i;

const SOURCE = /\.(h|hh|hpp|c|cc|cpp|py|java|kt|sh)$/;

interface Copying {
  /** The package's folder, as it was named. */
  dir: string;
  /** The folder of which it is a part, and in which its links may lead anywhere. */
  archive: string;
  translation?: Translated;
  leftOut: string[];
}

function repositoryOf(dir: string): string | undefined {
  if (statOrNothing(join(dir, '.git'))) return dir;
  return dirname(dir) === dir ? undefined : repositoryOf(dirname(dir));
}

/** A link out of the package could bring in any of the user's files, which students might then be shown. */
function mayBeCopied(real: string, { dir, archive, translation }: Copying): boolean {
  if (isWithin(real, realPath(dir))) return true;
  if (!translation) return false;
  return isWithin(real, archive) ? !/(^|\/)\./.test(relative(archive, real)) : SOURCE.test(real);
}

/** Links become copies. One that cannot is left out, unless the problem needs it. */
function copyTree(from: string, to: string, copying: Copying, above: string[] = []): void {
  const [real, name] = [realPath(from), relative(copying.dir, from)];
  const { translation } = copying;
  const isAstray = !mayBeCopied(real, copying) || above.some((folder) => isWithin(folder, real));
  if (isAstray || !(isFile(from) || isFolder(from))) {
    if (!translation || translation.problem.includes(name) || translation.cases.includes(name))
      throw new InputError(
        `${shownPath(from)}: ${isAstray ? 'this link leads out of the package, or in a circle' : 'not an ordinary file'}`,
      );
    copying.leftOut.push(name);
  } else if (isFile(from)) copyFileSync(from, to, constants.COPYFILE_EXCL);
  else {
    mkdirSync(to);
    for (const inner of readdirSync(from))
      if (!inner.startsWith('.')) copyTree(join(from, inner), join(to, inner), copying, [...above, real]);
  }
}

function adoptStatements(dir: string): void {
  for (const folder of ['statement', 'problem_statement'].map((name) => join(dir, name)).filter(isFolder)) {
    for (const name of readdirSync(folder).filter((file) => STATEMENT.test(file))) {
      const language = STATEMENT.exec(name)?.[1] ?? 'en';
      const path = join(dir, language === 'en' ? 'statement.md' : `statement.${language}.md`);
      if (!isFile(path)) copyFileSync(join(folder, name), path);
    }
  }
}

/**
 * The problem appears at `target` whole or not at all. Without a translation, it is only copied. `named` is the folder
 * that the user gave, which may hold other problems too. Returns the links that were left out.
 */
export function writeImported(dir: string, target: string, translation: Translated | undefined, named = dir): string[] {
  if (isWithin(realPath(target), realPath(dir)))
    throw new InputError(
      `${shownPath(target)} would be inside what is imported: run this from outside it, or give --problems-dir`,
    );
  let staging: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    staging = mkdtempSync(join(dirname(target), '.import-'));
    const copy = join(staging, 'problem');
    const copying = { dir, archive: repositoryOf(realPath(named)) ?? realPath(named), translation, leftOut: [] };
    copyTree(dir, copy, copying);
    if (translation) {
      // It has the licence and the credits.
      if (isFile(join(copy, 'problem.yaml')))
        renameSync(join(copy, 'problem.yaml'), join(copy, 'problem.original.yaml'));
      for (const stem of ['problem', 'cases'] as const) writeFileSync(join(copy, `${stem}.yaml`), translation[stem]);
      adoptStatements(copy);
    }
    renameSync(copy, target);
    return copying.leftOut;
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(target)} cannot be made: ${causeOf(error)}`) : error;
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}
