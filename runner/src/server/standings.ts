/** The standings on an assignment, from each student's best submission that was received by the deadline. */

import { reportOf } from '../judge/report.ts';
import { markedReport, worksOf } from '../marks/report.ts';
import type { Problem } from '../model/problem.ts';
import type { MarkedReport, Result } from '../model/report.ts';
import { maxScoreOf } from '../model/scoring.ts';
import type { Sources, Submission } from '../model/submission.ts';
import { memo } from '../storage/memo.ts';
import { emptyCollection } from '../submissions/collection.ts';
import type { SourcesOf } from '../web/offline/feedback.tsx';
import type { App } from './app.ts';
import type { User } from './store/accounts.ts';
import type { Entry } from './store/submissions.ts';
import { filesOf } from './work.ts';

export interface Standing {
  user: User;
  /** In the order of the problems. */
  cells: { best?: Entry; attempts: number; late: number; waiting: number; outdated: boolean }[];
}

/**
 * The earliest submission with the highest score. A judge error wins instead, since it could have scored higher, unless
 * another has full marks.
 */
function bestOf(entries: Entry[]): Entry | undefined {
  const [best] = entries
    .filter(({ score }) => score !== null)
    .sort(
      (a, b) =>
        Number(b.score) - Number(a.score) ||
        Number(b.verdict === 'AC') - Number(a.verdict === 'AC') ||
        Number(b.exactScore) - Number(a.exactScore) ||
        a.id - b.id,
    );
  return best && best.score === best.maxScore ? best : (entries.find(({ verdict }) => verdict === 'JE') ?? best);
}

export function standingsOf({ accounts, submissions }: App, problems: Problem[], deadline: number | null): Standing[] {
  const byCell = new Map<string, Entry[]>();
  for (const { id } of problems)
    for (const entry of submissions.list({ problem: id })) memo(byCell, `${entry.userId} ${id}`, () => []).push(entry);
  return accounts
    .all()
    .filter(({ teacher }) => !teacher)
    .map((user) => ({
      user,
      cells: problems.map(({ id, groups }) => {
        const all = byCell.get(`${user.id} ${id}`) ?? [];
        const onTime = all.filter(({ receivedAt }) => receivedAt <= (deadline ?? Infinity));
        return {
          best: bestOf(onTime),
          attempts: onTime.length,
          late: all.length - onTime.length,
          waiting: onTime.filter(({ done }) => !done).length,
          // The problem's points have changed since one of these was judged.
          outdated: onTime.some(({ score, maxScore }) => score !== null && maxScore !== maxScoreOf(groups)),
        };
      }),
    }));
}

/** The standings as the report that `umpire grade` would make, with the source behind each result. */
export function reportOfStandings(
  app: App,
  problems: Problem[],
  standings: Standing[],
): { report: MarkedReport; sourcesOf: SourcesOf } {
  const entries = new Map<string, Entry>();
  const results = standings.flatMap(({ cells }) =>
    cells.flatMap(({ best }): Result[] => {
      const path = `submission ${best?.id}`;
      if (best) entries.set(path, best);
      return best ? [{ ...(app.submissions.resultOf(best) as Result), path }] : [];
    }),
  );
  const authors = standings.map(({ user }) => ({ id: user.name, name: user.fullName }));
  const submissions = results.map(({ author, authorName, problem, language, path }): Submission => {
    const read = (): Sources => {
      const files = filesOf(app.submissions.contentOf(entries.get(path) as Entry), language, app.engine.languages);
      return { language, files, main: files[0].name };
    };
    return { author, authorName, reference: false, problem, language, path, entry: path, files: [], read };
  });
  const judged = reportOf(app.engine.sandbox, problems, { ...emptyCollection(), authors, submissions }, results, true);
  const report = markedReport(judged, worksOf(judged), { problems: judged.problems });
  const byPath = new Map(submissions.map((submission) => [submission.path, submission]));
  return { report, sourcesOf: ({ path }) => (byPath.get(path) as Submission).read().files };
}
