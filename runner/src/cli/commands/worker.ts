import { type EngineInUse, EngineRecycler } from '../../judge/engine-recycler.ts';
import { localJudge } from '../../judge/judge.ts';
import { JudgeError } from '../../model/errors.ts';
import { QueueWorker } from '../../queue/worker.ts';
import { inertLine, scoreText } from '../../reporters/text.ts';
import { commandCache } from '../../storage/command-cache.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

export async function worker(options: EngineFlags & { queue: string; languages?: string[] }): Promise<never> {
  const workspace = await openWorkspace({});
  const wanted = options.languages?.map((id) => workspace.languages.preferring(id).all[0]) ?? workspace.languages.all;
  const engines = new EngineRecycler(commandCache(), localJudge, printWarning);
  const start = async (first: EngineInUse): Promise<void> => {
    const queue = new QueueWorker(engines, options.queue, printWarning);
    const selfTests = wanted
      .toSorted((a, b) => a.buildCost - b.buildCost)
      .map(async (language) => {
        try {
          await engines.run(({ engine }) => engine.programs.selfTest(language));
        } catch (error) {
          if (!(error instanceof JudgeError)) throw error;
          printWarning(error.message);
          return false;
        }
        queue.take(language, first.engine.slots.count, (result) =>
          printLines([
            inertLine(`${result.verdict} ${scoreText(result)} ${result.problem} ${result.author ?? result.path}`),
          ]),
        );
        printLines([`Taking ${inertLine(language.id)}.`]);
        return true;
      });
    if (!(await Promise.all(selfTests)).includes(true))
      throw new JudgeError('no language works here, so this worker could take nothing');
  };
  return engines.runForever((work) => withEngine(workspace, options, [], work), start);
}
