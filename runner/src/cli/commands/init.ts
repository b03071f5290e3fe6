import { join, resolve } from 'node:path';
import { copyInstalled, copySchemas, startGitignore } from '../../authoring/scaffold.ts';
import { counted } from '../../model/units.ts';
import { inertLine } from '../../reporters/text.ts';
import { isFolder, shownPath } from '../../storage/files.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';

function withOwnSchema(text: string): string {
  return text.replace('$schema=../schemas/', () => '$schema=../problems/.schemas/');
}

export function init(folder = '.'): number {
  const dir = resolve(folder);
  // The examples must not get mixed in with a real class.
  const parts = isFolder(join(dir, 'submissions')) ? ['problems'] : ['problems', 'submissions', 'assignments'];
  const lines = parts.map((part) => {
    const added = copyInstalled(part, join(dir, part), part === 'assignments' ? withOwnSchema : undefined);
    return `${inertLine(shownPath(join(dir, part)))}/: ${counted(added.length, 'file')} added`;
  });
  copySchemas(join(dir, 'problems'));
  startGitignore(dir);
  printLines([
    ...lines,
    '',
    `Now grade the class with: ${folder === '.' ? '' : `cd ${inertLine(folder)} && `}umpire grade`,
    ...(parts.includes('assignments')
      ? ['Or mark it by an assignment’s rules: umpire grade --assignment example']
      : []),
  ]);
  return EXIT.ok;
}
