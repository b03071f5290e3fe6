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
import { dirname, join } from 'node:path';
import { causeOf, codeOf, InputError } from '../model/errors.ts';
import type { Translated } from '../problems/foreign/translate.ts';
import { isFile, isFolder, isWithin, realPath, shownPath } from '../storage/files.ts';

const STATEMENT = /^problem(?:\.([a-z-]+))?\.md$/i;

/** Links become copies, so one that leads out of the package would bring in a file that is not its own. */
function copyTree(from: string, to: string, root: string, above: string[] = []): void {
  const real = realPath(from);
  if (!isWithin(real, root) || above.includes(real))
    throw new InputError(`${shownPath(from)}: this link leads out of the package, or in a circle`);
  if (isFile(from)) copyFileSync(from, to, constants.COPYFILE_EXCL);
  else if (!isFolder(from)) throw new InputError(`${shownPath(from)}: not an ordinary file`);
  else {
    mkdirSync(to);
    for (const name of readdirSync(from))
      if (!name.startsWith('.')) copyTree(join(from, name), join(to, name), root, [...above, real]);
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

/** The problem appears at `target` whole or not at all. Without a translation, it is only copied. */
export function writeImported(dir: string, target: string, translation: Translated | undefined): void {
  if (isWithin(realPath(target), realPath(dir)))
    throw new InputError(
      `${shownPath(target)} would be inside what is imported: run this from outside it, or give --problems-dir`,
    );
  let staging: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    staging = mkdtempSync(join(dirname(target), '.import-'));
    const copy = join(staging, 'problem');
    copyTree(dir, copy, realPath(dir));
    if (translation) {
      // It has the licence and the credits.
      if (isFile(join(copy, 'problem.yaml')))
        renameSync(join(copy, 'problem.yaml'), join(copy, 'problem.original.yaml'));
      for (const stem of ['problem', 'cases'] as const) writeFileSync(join(copy, `${stem}.yaml`), translation[stem]);
      adoptStatements(copy);
    }
    renameSync(copy, target);
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(target)} cannot be made: ${causeOf(error)}`) : error;
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}
