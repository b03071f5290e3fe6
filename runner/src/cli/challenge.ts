/** What `grade --challenge` adds to grading. */
import { saveCases } from '../authoring/stress/save.ts';
import { type Challenged, challengeClass } from '../authoring/weak/challenge.ts';
import { InputError } from '../model/errors.ts';
import type { Challenge, Report } from '../model/report.ts';
import { counted } from '../model/units.ts';
import { StatusLine } from '../reporters/terminal/progress.ts';
import { type Job, secretsOf } from './judging.ts';
import type { JudgingOptions } from './options.ts';
import { printWarning } from './output.ts';
import { withEngine } from './session.ts';

/** The input may become a hidden case. */
function verdictOnly({ author, problem, verdict, score }: Challenge): Challenge {
  const unmeasured = { cpuMs: null, wallMs: 0, memoryKb: null };
  return { author, problem, verdict, score, ...unmeasured, input: '', expected: '', actual: '' };
}

/** The marks are still to be written, so a file that cannot take the cases is only warned of. */
function saved({ problem, found }: Challenged): string[] {
  try {
    const ids = new Set(
      saveCases(
        problem,
        found.map(([, failure]) => failure),
      ),
    );
    return ids.size > 0
      ? [
          `${problem.id}: ${counted(ids.size, 'case')} added (${[...ids].join(', ')}). Grade again to see which marks change.`,
        ]
      : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printWarning(error.message);
    return [];
  }
}

export async function withChallenges<Some extends Report>(
  report: Some,
  job: Job,
  options: JudgingOptions & { save?: boolean },
): Promise<Some> {
  const status = options.json
    ? undefined
    : new StatusLine(() => `Challenging the accepted solutions… ${Math.round(process.uptime())} s`);
  const all = await withEngine(job.workspace, options, secretsOf(job, options), (engine) =>
    challengeClass(engine, job.problems, job.collection.submissions, report.results, options),
  ).finally(() => status?.stop());
  const challenges = all.flatMap(({ found }) => found.map(([challenge]) => challenge));
  const advice =
    challenges.length > 0 ? ['No mark has changed. To add these inputs as cases, run this again with --save.'] : [];
  return {
    ...report,
    challenges: options.publicOnly ? challenges.map(verdictOnly) : challenges,
    challengeNotes: [...all.flatMap(({ notes }) => notes), ...(options.save ? all.flatMap(saved) : advice)],
  };
}
