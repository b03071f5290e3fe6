import { join } from 'node:path';
import { readTerm } from '../../library/term.ts';
import { InputError } from '../../model/errors.ts';
import type { TermStudent } from '../../model/term.ts';
import { counted } from '../../model/units.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { termCsv, termLines } from '../../reporters/term.ts';
import { paint } from '../../reporters/terminal/style.ts';
import { inertLine } from '../../reporters/text.ts';
import { realPath, shownPath } from '../../storage/files.ts';
import { termHtml } from '../../web/offline/term.tsx';
import { reportsDir } from '../judging.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace } from '../session.ts';

interface TermOptions {
  roster?: string;
  out?: string;
  json?: boolean;
}

const [CSV, HTML] = ['term.csv', 'term.html'];
const MAX_NOTES = 10;

function doubtsAbout(people: TermStudent[]): string[] {
  const lines = people.flatMap(({ name, notes }) => (notes.length > 0 ? `${name}: ${notes.join('; ')}` : []));
  if (lines.length === 0) return [];
  const rest = lines.length > MAX_NOTES ? [`… and ${lines.length - MAX_NOTES} more`] : [];
  const heading = `check who is meant in ${counted(lines.length, 'row')}; a roster with e-mail addresses for each assignment tells students apart`;
  return [[heading, ...lines.slice(0, MAX_NOTES).map(inertLine), ...rest].join('\n')];
}

export async function term(options: TermOptions): Promise<number> {
  const workspace = await openWorkspace({});
  const home = workspace.root ?? process.cwd();
  const table = readTerm(home, options.roster);
  const dir = reportsDir(workspace, { out: options.out ?? join(home, 'reports') }) as string;
  if (options.roster !== undefined && realPath(options.roster) === realPath(join(dir, CSV)))
    throw new InputError(`${options.roster}: it would be written over; move it, or choose another folder with --out`);
  writeReportFile(join(dir, CSV), termCsv(table));
  writeReportFile(join(dir, HTML), termHtml(table));
  const where = paint.dim(`${CSV} and ${HTML} are in ${inertLine(shownPath(dir))}/.`);
  printLines(options.json ? [JSON.stringify(table, null, 2)] : [...termLines(table), where]);
  for (const warning of [...table.warnings, ...doubtsAbout(table.students)]) printWarning(warning);
  return 0;
}
