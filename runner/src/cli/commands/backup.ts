import { inertLine } from '../../reporters/text.ts';
import { Database } from '../../server/store/database.ts';
import { shownPath } from '../../storage/files.ts';
import { dataDirFor } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';

export function backup(folder: string, options: { data?: string }): number {
  printLines([`The copy is ${inertLine(shownPath(new Database(dataDirFor(options), true).copyTo(folder)))}.`]);
  return EXIT.ok;
}
