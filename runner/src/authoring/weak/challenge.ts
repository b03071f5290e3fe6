/** Stress-tests a class's accepted solutions. */
import { openProblem } from '../../judge/open-problem.ts';
import { prepareTimed } from '../../judge/time/prepare.ts';
import { JudgeError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import type { Problem } from '../../model/problem.ts';
import type { Challenge, Result } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { withTimeLimit } from '../../model/time-limit.ts';
import { counted } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { hashOf } from '../../storage/hash.ts';
import type { FailingCase } from '../stress/runner.ts';
import { expose, isExposed, withExcerpts } from './expose.ts';
import { drawFreshCases, scheduleOf } from './fresh-cases.ts';

export interface Challenged {
  problem: Problem;
  found: [Challenge, FailingCase][];
  /** What was tried, and what could not be. */
  notes: string[];
}

/** A lone file's name is often its author's, and says nothing of the program. */
function sourceKey(submission: Submission): string {
  const sources = submission.read();
  return hashOf(sources.files.length === 1 ? [sources.language, sources.files[0].text, sources.data] : sources);
}

async function challengeProblem(
  services: Services,
  problem: Problem,
  accepted: Submission[],
  { fresh, publicOnly }: { fresh?: boolean; publicOnly?: boolean },
): Promise<Challenged> {
  // A fault's message can quote a hidden case or the reference.
  const cause = (message: string): string => (publicOnly ? '' : ` (${message.split('\n')[0]})`);
  const untried = (why: string): Challenged => ({
    problem,
    found: [],
    notes: [`${problem.id} was not challenged: ${why}.`],
  });
  const schedule = scheduleOf(problem);
  if (typeof schedule === 'string') return untried(schedule);
  if (accepted.length === 0) return untried('no solution was accepted');
  try {
    const sets = [...groupBy(accepted, sourceKey).values()];
    const { cases, faults, exposures } = await services.cache.retryOnLoss(async () => {
      const open = await openProblem(services, await prepareTimed(services, problem));
      const timed = withTimeLimit(problem, open.problem.limits.timeMs);
      const drawn = await drawFreshCases(services, timed, open, scheduleOf(timed) as typeof schedule);
      const search = { problem: timed, open, cases: drawn.cases, fresh };
      return {
        ...drawn,
        exposures: await expose(
          services,
          search,
          sets.map(([first]) => first),
        ),
      };
    });
    const found: Challenged['found'] = [];
    const notes =
      faults.length > 0
        ? [`${problem.id}: ${counted(faults.length, 'generated input')} could not be used${cause(faults[0])}.`]
        : [];
    for (const [at, exposure] of exposures.entries())
      for (const { author, path } of sets[at]) {
        if (isExposed(exposure))
          found.push([{ author: author ?? path, problem: problem.id, ...withExcerpts(exposure) }, exposure]);
        else if (exposure) notes.push(`${path} could not be challenged${cause(exposure.message)}.`);
      }
    const distinct = sets.length < accepted.length ? ` (${sets.length} distinct)` : '';
    const budget = `${counted(accepted.length, 'accepted solution')}${distinct} tried on ${counted(cases.length, 'generated input')}`;
    return { problem, found, notes: [`${problem.id}: ${budget}; ${found.length || 'none'} failed.`, ...notes] };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return untried(`one of its programs failed${cause(error.message)}`);
  }
}

/** `results` are in the order of `submissions`. A fault becomes a note, so that it costs nobody a mark. */
export async function challengeClass(
  services: Services,
  problems: Problem[],
  submissions: Submission[],
  results: Result[],
  options: { fresh?: boolean; publicOnly?: boolean },
): Promise<Challenged[]> {
  const accepted = submissions.filter(({ reference }, at) => !reference && results[at].verdict === 'AC');
  const all: Challenged[] = [];
  for (const problem of problems) {
    const own = accepted.filter((submission) => submission.problem === problem.id);
    all.push(await challengeProblem(services, problem, own, options));
  }
  return all;
}
