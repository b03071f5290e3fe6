import { exportAs } from '../../authoring/export/formats.ts';
import type { ExportFormat } from '../../model/exported.ts';
import { counted } from '../../model/units.ts';
import { inertLine } from '../../reporters/text.ts';
import type { WorkspaceOptions } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

export async function exportProblem(
  name: string,
  options: WorkspaceOptions & EngineFlags & { format: ExportFormat; out: string },
): Promise<number> {
  const workspace = await openWorkspace(options);
  const [problem] = await workspace.catalog.load([await workspace.catalog.find(name)]);
  const { cases, files, notes } = await withEngine(workspace, options, [problem.dir], (engine) =>
    exportAs(options.format, engine, problem, options.out, workspace.root),
  );
  for (const note of notes) printWarning(note);
  const isForStudents = options.format === 'student';
  const held = counted(cases, isForStudents ? 'public case' : 'case');
  printLines([
    inertLine(`${options.out}: ${held} of ${problem.id}, in ${counted(files.length, 'file')}`),
    isForStudents
      ? 'Students put a solution in that folder, and run this there: umpire run'
      : inertLine(`With problemtools, this checks it: verifyproblem ${options.out}`),
  ]);
  return EXIT.ok;
}
