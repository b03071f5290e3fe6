import { join, resolve } from 'node:path';
import { writeImported } from '../../authoring/import.ts';
import { startGitignore } from '../../authoring/scaffold.ts';
import { gatherMistakes, InputError } from '../../model/errors.ts';
import { listed } from '../../model/lists.ts';
import { countCases } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { idAt, isPackageZip, looksLikeProblem } from '../../problems/folder.ts';
import { problemsWithin } from '../../problems/foreign/contest.ts';
import { isFpsFile } from '../../problems/foreign/detect.ts';
import { refuseOther } from '../../problems/foreign/other-formats.ts';
import { translate } from '../../problems/foreign/translate.ts';
import { withUnpacked } from '../../problems/foreign/unpack.ts';
import { inertLine } from '../../reporters/text.ts';
import { commandCache } from '../../storage/command-cache.ts';
import { isFolder, shownPath, statOrNothing } from '../../storage/files.ts';
import { memo } from '../../storage/memo.ts';
import { problemsDirFor, readWorkspace, startsWorkspace } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { printLines, printWarning } from '../output.ts';

/** One problem's mistakes do not keep the others out. They are thrown at the end. */
async function importAll(named: string, options: { problemsDir?: string }): Promise<void> {
  const within = isFolder(named) ? problemsWithin(named) : [];
  const idsByNote = new Map<string, string[]>();
  const { catalog, languages } = await readWorkspace({});
  const imported: { id: string; line: string }[] = [];
  const importOne = async (source: string): Promise<void> => {
    const target = join(resolve(problemsDirFor(options)), idAt(source));
    if (statOrNothing(target)) throw new InputError(`${shownPath(target)} exists already`);
    const [{ id, dir, groups, notes = [] }] = await catalog.load([await catalog.find(source)]);
    const isFirst = startsWorkspace(options);
    const links = writeImported(dir, target, translate(dir, languages), isPackageZip(source) ? dir : named);
    if (isFirst) startGitignore('.');
    const leftOut =
      links.length > 0 ? [`links that lead nowhere, or out of the archive, are left out: ${listed(links)}`] : [];
    for (const note of [...notes, ...leftOut]) memo(idsByNote, note, () => []).push(id);
    const size = `${counted(countCases(groups), 'case')} in ${counted(groups.length, 'group')}`;
    imported.push({ id, line: `${shownPath(target)}: ${size}` });
  };
  try {
    await gatherMistakes((within.length > 0 ? within : [named]).map((source) => () => importOne(source)));
  } finally {
    for (const [note, ids] of idsByNote) printWarning(`${ids.join(', ')}: ${note}`);
    const advice =
      imported.length > 1 ? 'Check them with: umpire verify' : `Check it with: umpire verify ${imported[0]?.id}`;
    if (imported.length > 0) printLines([...imported.map(({ line }) => line), advice].map(inertLine));
  }
}

export async function importProblem(path: string, options: { problemsDir?: string }): Promise<number> {
  const source = resolve(path);
  if (isFpsFile(source)) refuseOther(source);
  if (!isFolder(source) && !isPackageZip(source)) throw new InputError(`${path}: no such folder or zip file`);
  if (!looksLikeProblem(source) && problemsWithin(source).length === 0)
    throw new InputError(`${path}: neither a Kattis/ICPC or Polygon package nor a folder of input and answer files`);
  if (isFolder(source)) await importAll(source, options);
  else
    await withUnpacked(source, commandCache(), (dir) =>
      importAll(problemsWithin(dir).length > 0 ? dir : source, options),
    );
  return EXIT.ok;
}
