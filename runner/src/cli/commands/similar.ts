import { join } from 'node:path';
import { type CompareOptions, compareClass, planComparison } from '../../library/similar/compare-class.ts';
import { writeReportFile } from '../../reporters/files.ts';
import { inertJson } from '../../reporters/json.ts';
import { similarityLines } from '../../reporters/terminal/similarity.ts';
import { inertLine } from '../../reporters/text.ts';
import { shownPath } from '../../storage/files.ts';
import { similarityHtml } from '../../web/offline/similarity.tsx';
import { EXIT } from '../exit.ts';
import { reportsDir } from '../judging.ts';
import { printLines, printPieces, printWarning } from '../output.ts';
import { openWorkspace, untilSignal } from '../session.ts';

const [PAGE, DATA] = ['similarity.html', 'similarity.json'];

export async function similar(given: string | undefined, flags: CompareOptions & { json?: boolean }): Promise<number> {
  const plan = await planComparison(await openWorkspace(flags), given, flags);
  const dir = reportsDir(plan.workspace, plan.options);
  const { report, textOf, warnings } = await untilSignal(() => compareClass(plan));
  for (const warning of warnings) printWarning(warning);
  const json = `${inertJson(report)}\n`;
  if (dir) {
    writeReportFile(join(dir, DATA), json);
    writeReportFile(join(dir, PAGE), similarityHtml(report, textOf));
  }
  const where = dir
    ? `The sources are side by side in ${inertLine(shownPath(join(dir, PAGE)))}`
    : 'Add --out DIR for a page with the sources side by side.';
  if (flags.json) await printPieces([json]);
  else printLines([...similarityLines(report, flags.top), where]);
  return EXIT.ok;
}
