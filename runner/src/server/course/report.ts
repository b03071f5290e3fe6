/** An assignment's marks as the report that `umpire grade` would make. */

import { withMarks } from '../../marks/report.ts';
import type { CommentedWork } from '../../model/comments.ts';
import { type CaseResult, caseId, type MarkedReport, type Result } from '../../model/report.ts';
import type { Verdict } from '../../model/verdict.ts';
import { memo } from '../../storage/memo.ts';
import type { SourcesOf } from '../../web/offline/feedback.tsx';
import type { App } from '../app.ts';
import { commentedWork } from '../review/views.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import type { Attempt } from '../store/attempts.ts';
import { giveWay } from '../turns.ts';
import { filesOf } from '../work.ts';
import { type AssignmentMarks, pathOf } from './marks.ts';

/** A class's results may not fit in memory, so those in the report are outlines, without their cases. */
export interface StoredReport {
  report: MarkedReport;
  /** Whether the assignment has no rule but its deadline. */
  isSimple: boolean;
  wholeOf(outline: Result): Result;
  sourcesOf: SourcesOf;
  commentsFor(author: string): CommentedWork[];
}

export function storedReport(
  app: App,
  assignment: Assignment,
  { marks, rules, standings }: AssignmentMarks,
): StoredReport {
  const { accounts, submissions, engine } = app;
  const users = new Map(accounts.all().map((user) => [user.id, user]));
  const attempts = new Map(
    standings.flatMap(({ cells }) => cells.flatMap(({ counted }) => (counted ? [[pathOf(counted), counted]] : []))),
  );
  const results = [...attempts].map(([path, attempt]): Result => {
    const { problem, language, score, exactScore } = attempt;
    const user = users.get(attempt.userId);
    return {
      author: user?.name ?? null,
      authorName: user?.fullName ?? null,
      reference: false,
      problem,
      path,
      language,
      verdict: attempt.verdict as Verdict,
      score,
      exactScore,
      maxScore: attempt.maxScore ?? 0,
      message: '',
      limits: { timeMs: 0, memoryKb: 0 },
      groups: [],
      cases: [],
    };
  });
  const attemptOf = ({ path }: Result): Attempt => attempts.get(path) as Attempt;
  const { extensions, penalties, teams, overrides } = rules;
  const lists = [assignment.worth, assignment.manual, extensions, penalties, teams, overrides];
  return {
    isSimple: !assignment.late && lists.every((list = []) => [...list].length === 0),
    report: withMarks(
      {
        format: 1,
        sandbox: engine.sandbox,
        problems: rules.problems.map(({ id, title, maxScore }) => ({ id, title, maxScore })),
        authors: standings.map(({ user }) => ({ id: user.name, name: user.fullName })),
        results,
        adjustments: [],
        checks: [],
        missing: [],
        unmatched: [],
        ignored: [],
      },
      marks,
    ),
    wholeOf(outline) {
      // The account or the problem may have been renamed since the judging.
      const { author, authorName, problem, path } = outline;
      const whole = { ...outline, ...submissions.resultOf(attemptOf(outline)), author, authorName, problem, path };
      return app.registry.withHintSetting(whole, problem);
    },
    commentsFor: (author) => commentedWork(app, assignment.id, (accounts.named(author) as User).id),
    sourcesOf: (result) => filesOf(submissions.contentOf(attemptOf(result)), result.language, engine.languages),
  };
}

/** Gives each outline of failed work what report.html lists and counts: its message, and each case's name and verdict. */
export async function addFailures({ report, wholeOf }: StoredReport): Promise<void> {
  const known = new Map<string, CaseResult>();
  for (const outline of report.results) {
    if (outline.verdict === 'AC') continue;
    const { message, cases } = wholeOf(outline);
    outline.message = message;
    outline.cases = cases.map((item) => memo(known, `${item.verdict} ${caseId(item)}`, () => item));
    await giveWay();
  }
}
