/** Standings and exports. The id `all` stands for every problem, with no deadline. */
import * as z from 'zod';
import type { Problem } from '../../model/problem.ts';
import type { MarkedReport, Report } from '../../model/report.ts';
import { roundScore, sumScores } from '../../model/scoring.ts';
import { counted } from '../../model/units.ts';
import { gradesCsv } from '../../reporters/csv.ts';
import { feedbackPages } from '../../reporters/files.ts';
import { gradebookCsv } from '../../reporters/gradebook.ts';
import type { SourcesOf } from '../../reporters/html/feedback.ts';
import { reportHtml } from '../../reporters/html/report.ts';
import { reportJson } from '../../reporters/json.ts';
import { gradebookOf } from '../../submissions/roster/gradebook.ts';
import { reportOfStandings, type Standing, standingsOf } from '../standings.ts';
import { assignmentOf } from './assignments.ts';
import { type Call, Download, found, HttpError, type Route, route, visibleProblem } from './route.ts';
import * as shapes from './shapes.ts';
import { MAX_ROSTER_BODY, rosterOf } from './users.ts';

async function loadStandings(call: Call<unknown>): Promise<{ problems: Problem[]; standings: Standing[] }> {
  const { app, user, params } = call;
  const assignment = params.id === 'all' ? undefined : assignmentOf(call);
  const problems = await (assignment
    ? Promise.all(assignment.problems.map((id) => visibleProblem(app, user, id)))
    : app.registry.all());
  return { problems, standings: standingsOf(app, problems, assignment?.deadline ?? null) };
}

async function finalReport(
  call: Call<unknown>,
  only?: string,
): Promise<{ report: MarkedReport; sourcesOf: SourcesOf }> {
  const { problems, standings: all } = await loadStandings(call);
  const standings = all.filter(({ user }) => only === undefined || user.name === only);
  const waiting = standings.flatMap(({ cells }) => cells).reduce((sum, cell) => sum + cell.waiting, 0);
  if (waiting > 0)
    throw new HttpError(409, `the marks are not final: ${counted(waiting, 'submission')} still to be judged`);
  const outdated = problems.filter((_, at) => standings.some(({ cells }) => cells[at].outdated)).map(({ id }) => id);
  if (outdated.length > 0)
    throw new HttpError(409, `the marks are not final: the points of ${outdated.join(', ')} have changed, so rejudge`);
  return reportOfStandings(call.app, problems, standings);
}

const FILES: Record<string, (report: Report, sourcesOf: SourcesOf) => Buffer | string> = {
  'grades.csv': gradesCsv,
  'report.html': (report, sourcesOf) => [...reportHtml(report, sourcesOf)].join(''),
  'report.json': (report) => [...reportJson(report)].join(''),
};

export const GRADE_ROUTES: Route[] = [
  route({
    method: 'GET',
    path: '/api/assignments/:id/standings',
    access: 'teacher',
    summary: 'The class grid and the ranking; the id "all" takes every problem',
    output: shapes.standings,
    async handle(call) {
      const { problems, standings } = await loadStandings(call);
      const totals = standings.map(({ cells }) => {
        const scores = cells.flatMap(({ best }) => (best ? [best.exactScore] : []));
        const sum = scores.length > 0 ? sumScores(scores) : null;
        return sum === null ? null : roundScore(sum);
      });
      const ranked = totals.filter((total) => total !== null).sort((a, b) => b - a);
      const students = standings.map(({ user, cells }, at) => ({
        ...user,
        total: totals[at],
        rank: totals[at] === null ? null : ranked.indexOf(totals[at]) + 1,
        cells: cells.map(({ best, ...counts }) => ({
          ...counts,
          submission: best?.id ?? null,
          verdict: best?.verdict ?? null,
          score: best?.score ?? null,
        })),
      }));
      return { problems, students };
    },
  }),
  ...Object.entries(FILES).map(([name, render]) =>
    route({
      method: 'GET',
      path: `/api/assignments/:id/${name}`,
      access: 'teacher',
      summary: `${name}, as umpire grade writes it`,
      async handle(call) {
        const { report, sourcesOf } = await finalReport(call);
        return new Download(name, render(report, sourcesOf));
      },
    }),
  ),
  route({
    method: 'GET',
    path: '/api/assignments/:id/feedback/:name',
    access: 'teacher',
    summary: 'One student’s feedback page',
    async handle(call) {
      const { report, sourcesOf } = await finalReport(call, call.params.name.normalize());
      const [page] = feedbackPages(report, sourcesOf);
      return new Download(...found(page, 'student'));
    },
  }),
  route({
    method: 'POST',
    path: '/api/assignments/:id/gradebook.csv',
    access: 'teacher',
    summary: 'A learning platform’s gradebook export, with the marks filled in',
    input: z.object({ roster: shapes.roster, column: z.string().optional() }),
    maxBodyBytes: MAX_ROSTER_BODY,
    async handle(call) {
      const roster = rosterOf(call.input.roster);
      const gradebook = gradebookOf(roster, call.input.column);
      const names = new Map(roster.students.map(({ id, name }) => [id, name]));
      // Moodle numbers its participants anew for each assignment, so an id alone could be another student's.
      const places = gradebook.places.map(({ row, author }) => {
        const account = call.app.accounts.named(author);
        const isSame = account && [account.name, names.get(author)?.normalize()].includes(account.fullName);
        if (isSame) return { row, author: account.name };
        throw new HttpError(
          400,
          `the roster: no account has both the id "${author}" and the name "${names.get(author)}"; make accounts from it, or take that row out`,
        );
      });
      return new Download('gradebook.csv', gradebookCsv((await finalReport(call)).report, { ...gradebook, places }));
    },
  }),
];
