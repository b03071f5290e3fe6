/** Standings and exports. The id `all` stands for every problem, with no deadline. */

import type { Problem } from '../../model/problem.ts';
import type { MarkedReport, Report } from '../../model/report.ts';
import { roundScore, sumScores } from '../../model/scoring.ts';
import { counted } from '../../model/units.ts';
import { gradesCsv } from '../../reporters/csv.ts';
import { reportJson } from '../../reporters/json.ts';
import type { SourcesOf } from '../../web/offline/feedback.tsx';
import { feedbackPages } from '../../web/offline/feedback.tsx';
import { reportHtml } from '../../web/offline/report.tsx';
import type { App } from '../app.ts';
import { reportOfStandings, type Standing, standingsOf } from '../standings.ts';
import type { User } from '../store/accounts.ts';
import { type Api, aFile, byId, byName, found, HttpError, sendFile, visibleProblem } from './api.ts';
import { assignmentOf } from './assignments.ts';
import * as shapes from './shapes.ts';

type Asked = { user: User; params: { id: string } };

async function loadStandings(
  app: App,
  { user, params }: Asked,
): Promise<{ problems: Problem[]; standings: Standing[] }> {
  const assignment = params.id === 'all' ? undefined : assignmentOf(app, params);
  const problems = await (assignment
    ? Promise.all(assignment.problems.map((id) => visibleProblem(app, user, id)))
    : app.registry.all());
  return { problems, standings: standingsOf(app, problems, assignment?.deadline ?? null) };
}

export async function finalReport(
  app: App,
  request: Asked,
  only?: string,
): Promise<{ report: MarkedReport; sourcesOf: SourcesOf }> {
  const { problems, standings: all } = await loadStandings(app, request);
  const standings = all.filter(({ user }) => only === undefined || user.name === only);
  const waiting = standings.flatMap(({ cells }) => cells).reduce((sum, cell) => sum + cell.waiting, 0);
  if (waiting > 0)
    throw new HttpError(409, `the marks are not final: ${counted(waiting, 'submission')} still to be judged`);
  const outdated = problems.filter((_, at) => standings.some(({ cells }) => cells[at].outdated)).map(({ id }) => id);
  if (outdated.length > 0)
    throw new HttpError(409, `the marks are not final: the points of ${outdated.join(', ')} have changed, so rejudge`);
  return reportOfStandings(app, problems, standings);
}

const FILES: Record<string, (report: Report, sourcesOf: SourcesOf) => Buffer | string> = {
  'grades.csv': gradesCsv,
  'report.html': (report, sourcesOf) => [...reportHtml(report, sourcesOf)].join(''),
  'report.json': (report) => [...reportJson(report)].join(''),
};

export function addGradeRoutes(api: Api, app: App): void {
  api.get(
    '/api/assignments/:id/standings',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'The class grid and the ranking; the id "all" takes every problem',
        params: byId,
        response: { 200: shapes.standings },
      },
    },
    async (request) => {
      const { problems, standings } = await loadStandings(app, request);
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
  );
  for (const [name, render] of Object.entries(FILES))
    api.get(
      `/api/assignments/:id/${name}`,
      {
        config: { access: 'teacher' },
        schema: { summary: `${name}, as umpire grade writes it`, params: byId, response: aFile },
      },
      async (request, reply) => {
        const { report, sourcesOf } = await finalReport(app, request);
        return sendFile(reply, name, render(report, sourcesOf));
      },
    );
  api.get(
    '/api/assignments/:id/feedback/:name',
    {
      config: { access: 'teacher' },
      schema: { summary: 'One student’s feedback page', params: byId.extend(byName.shape), response: aFile },
    },
    async (request, reply) => {
      const { report, sourcesOf } = await finalReport(app, request, request.params.name.normalize());
      const [page] = feedbackPages(report, sourcesOf);
      return sendFile(reply, ...found(page, 'student'));
    },
  );
}
