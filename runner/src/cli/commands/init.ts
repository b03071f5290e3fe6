import { join, resolve } from 'node:path';
import { copyInstalled, startGitignore } from '../../authoring/scaffold.ts';
import { counted } from '../../model/units.ts';
import { inertLine } from '../../reporters/text.ts';
import { isFolder, shownPath } from '../../storage/files.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';

export function init(folder = '.'): number {
  const dir = resolve(folder);
  // The examples must not get mixed in with a real class.
  const parts = isFolder(join(dir, 'submissions')) ? ['problems'] : ['problems', 'submissions'];
  const lines = parts.map(
    (part) =>
      `${inertLine(shownPath(join(dir, part)))}/: ${counted(copyInstalled(part, join(dir, part)).length, 'file')} added`,
  );
  startGitignore(dir);
  printLines([
    ...lines,
    '',
    `Now grade the class with: ${folder === '.' ? '' : `cd ${inertLine(folder)} && `}umpire grade`,
  ]);
  return EXIT.ok;
}
