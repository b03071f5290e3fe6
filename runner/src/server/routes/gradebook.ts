import * as z from 'zod';
import { gradebookCsv } from '../../reporters/gradebook.ts';
import { gradebookOf } from '../../submissions/roster/gradebook.ts';
import type { App } from '../app.ts';
import { type Api, aFile, byId, HttpError, sendFile } from './api.ts';
import { finalReport } from './grades.ts';
import * as shapes from './shapes.ts';
import { MAX_ROSTER_BODY, rosterOf } from './users.ts';

export function addGradebookRoutes(api: Api, app: App): void {
  api.post(
    '/api/assignments/:id/gradebook.csv',
    {
      config: { access: 'teacher' },
      bodyLimit: MAX_ROSTER_BODY,
      schema: {
        summary: 'A learning platform’s gradebook export, with the marks filled in',
        params: byId,
        body: z.object({ roster: shapes.roster, column: z.string().optional() }),
        response: aFile,
      },
    },
    async (request, reply) => {
      const roster = rosterOf(request.body.roster);
      const gradebook = gradebookOf(roster, request.body.column);
      const names = new Map(roster.students.map(({ id, name }) => [id, name]));
      // Moodle numbers its participants anew for each assignment, so an id alone could be another student's.
      const places = gradebook.places.map(({ row, author }) => {
        const account = app.accounts.named(author);
        const isSame = account && [account.name, names.get(author)?.normalize()].includes(account.fullName);
        if (isSame) return { row, author: account.name };
        throw new HttpError(
          400,
          `the roster: no account has both the id "${author}" and the name "${names.get(author)}"; make accounts from it, or take that row out`,
        );
      });
      return sendFile(
        reply,
        'gradebook.csv',
        gradebookCsv((await finalReport(app, request)).report, { ...gradebook, places }),
      );
    },
  );
}
