import { join, resolve } from 'node:path';
import { writeImported } from '../../authoring/import.ts';
import { startGitignore } from '../../authoring/scaffold.ts';
import { InputError } from '../../model/errors.ts';
import { countCases } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { idAt, isPackageZip, looksLikeProblem } from '../../problems/folder.ts';
import { translate } from '../../problems/foreign/translate.ts';
import { inertLine } from '../../reporters/text.ts';
import { isFolder, shownPath, statOrNothing } from '../../storage/files.ts';
import { problemsDirFor, startsWorkspace } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';
import { openWorkspace } from '../session.ts';

export async function importProblem(path: string, options: { problemsDir?: string }): Promise<number> {
  const source = resolve(path);
  if (!isFolder(source) && !isPackageZip(source)) throw new InputError(`${path}: no such folder or zip file`);
  if (!looksLikeProblem(source))
    throw new InputError(`${path}: neither a Kattis/ICPC package nor a folder of input and answer files`);
  const target = join(resolve(problemsDirFor(options)), idAt(source));
  if (statOrNothing(target)) throw new InputError(`${shownPath(target)} exists already`);
  const { catalog, languages } = await openWorkspace({});
  const [{ id, dir, groups }] = await catalog.load([await catalog.find(source)]);
  const isFirst = startsWorkspace(options);
  writeImported(dir, target, translate(dir, languages));
  if (isFirst) startGitignore('.');
  printLines([
    inertLine(`${shownPath(target)}: ${counted(countCases(groups), 'case')} in ${counted(groups.length, 'group')}`),
    inertLine(`Check it with: umpire verify ${id}`),
  ]);
  return EXIT.ok;
}
