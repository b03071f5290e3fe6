/** Reads the class's marks as they were at one moment, and says whether they may be handed out. */

import { counted } from '../../model/units.ts';
import type { App } from '../app.ts';
import { HttpError } from '../routes/api.ts';
import { Accounts } from '../store/accounts.ts';
import { type Assignment, Assignments, DEFAULT_RULES } from '../store/assignments.ts';
import type { Attempt } from '../store/attempts.ts';
import { Reviews } from '../store/reviews.ts';
import { StudentRules } from '../store/student-rules.ts';
import { Submissions } from '../store/submissions.ts';
import type { AssignmentMarks } from './marks.ts';

/** Runs the work with stores that do not change under it. */
export function atOneMoment<Value>(app: App, work: (frozen: App) => Promise<Value>): Promise<Value> {
  return app.database.snapshot((database) =>
    work({
      ...app,
      database,
      accounts: new Accounts(database),
      assignments: new Assignments(database),
      studentRules: new StudentRules(database),
      reviews: new Reviews(database),
      submissions: new Submissions(database),
    }),
  );
}

/** Every problem, with no deadline and no rule. */
export async function everyProblem({ registry }: App): Promise<Assignment> {
  const problems = (await registry.all()).map(({ id }) => id);
  return { ...DEFAULT_RULES, id: 0, title: 'All problems', problems, opensAt: 0, deadline: null };
}

/** Scored submissions that stand for all that compete for the marks of the problem at this position. */
export function scoredAt({ standings }: AssignmentMarks, at: number): Attempt[] {
  return standings.flatMap(({ cells }) => cells[at].contenders.filter(({ score }) => score !== null));
}

/** Marks that all come from the same earlier cases stand, as they do during a rejudge. */
export function refuseMixed(marked: AssignmentMarks): void {
  const causes = marked.rules.problems.flatMap(({ id, maxScore }, at) => {
    const scored = scoredAt(marked, at);
    if (scored.some((attempt) => attempt.maxScore !== maxScore)) return `the points of ${id} have changed`;
    const stamps = new Set(scored.flatMap(({ stamp }) => stamp ?? []));
    return stamps.size > 1 ? `some work on ${id} was judged by older cases than the rest` : [];
  });
  if (causes.length > 0)
    throw new HttpError(409, `the marks are not final: ${causes.join(', and ')}, so rejudge, and let that finish`);
}

export function refuseWaiting({ standings }: AssignmentMarks): void {
  const cells = standings.flatMap((standing) => standing.cells).filter((cell) => cell.counted && !cell.counted.done);
  const waiting = new Set(cells.flatMap(({ contenders }) => contenders.filter(({ done }) => !done)));
  if (cells.length > 0)
    throw new HttpError(409, `the marks are not final: ${counted(waiting.size || 1, 'submission')} still to be judged`);
}
