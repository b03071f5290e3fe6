import { JudgeError } from '../../model/errors.ts';
import { QueueWorker } from '../../queue/worker.ts';
import { inertLine, scoreText } from '../../reporters/text.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { withEngine } from '../session.ts';
import { openWorkspace } from '../workspace.ts';

export async function worker(options: EngineFlags & { queue: string; languages?: string[] }): Promise<never> {
  const workspace = await openWorkspace({});
  const wanted = options.languages?.map((id) => workspace.languages.preferring(id).all[0]) ?? workspace.languages.all;
  return withEngine(workspace, options, [], async (engine) => {
    const queue = new QueueWorker(engine, options.queue, printWarning);
    const trials = wanted
      .toSorted((a, b) => a.buildCost - b.buildCost)
      .map(async (language) => {
        try {
          await engine.programs.selfTest(language);
        } catch (error) {
          if (!(error instanceof JudgeError)) throw error;
          printWarning(error.message);
          return false;
        }
        queue.take(language, (result) =>
          printLines([
            inertLine(`${result.verdict} ${scoreText(result)} ${result.problem} ${result.author ?? result.path}`),
          ]),
        );
        printLines([`Taking ${inertLine(language.id)}.`]);
        return true;
      });
    if (!(await Promise.all(trials)).includes(true))
      throw new JudgeError('no language works here, so this worker could take nothing');
    return new Promise<never>(() => {});
  });
}
