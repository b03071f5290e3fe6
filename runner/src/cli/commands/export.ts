import { exportForStudents } from '../../authoring/export/export.ts';
import { counted } from '../../model/units.ts';
import { inertLine } from '../../reporters/text.ts';
import type { WorkspaceOptions } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

export async function exportProblem(
  name: string,
  options: WorkspaceOptions & EngineFlags & { out: string },
): Promise<number> {
  const workspace = await openWorkspace(options);
  const [problem] = await workspace.catalog.load([await workspace.catalog.find(name)]);
  const { cases, files, notes } = await withEngine(workspace, options, [problem.dir], (engine) =>
    exportForStudents(engine, problem, options.out, workspace.root),
  );
  for (const note of notes) printWarning(note);
  printLines([
    inertLine(`${options.out}: ${counted(cases, 'public case')} of ${problem.id}, in ${counted(files.length, 'file')}`),
    'Students put a solution in that folder, and run this there: umpire run',
  ]);
  return EXIT.ok;
}
