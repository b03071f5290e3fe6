/** Fills an assignment's marks into a learning platform's gradebook. */

import * as z from 'zod';
import { counted } from '../../model/units.ts';
import { gradebookCsv } from '../../reporters/gradebook.ts';
import { gradebookOf } from '../../submissions/roster/gradebook.ts';
import type { App } from '../app.ts';
import type { Match } from '../people/matching.ts';
import { inSlices, matchRoster } from '../people/roster-plan.ts';
import { type Api, aFile, byId, found, HttpError, sendFile } from './api.ts';
import { exportName, finalReport } from './exports.ts';
import * as shapes from './people-shapes.ts';

const options = { config: { access: 'teacher' }, bodyLimit: shapes.MAX_ROSTER_BODY } as const;
const settledRoster = z.object({ roster: shapes.roster, choices: z.array(shapes.choice).default([]) });

function refusalOf(unmatched: Match[]): HttpError {
  const some = unmatched.slice(0, 5).map(({ row }) => `${row.fullName || row.id} on line ${row.line}`);
  return new HttpError(
    400,
    `the roster: no account is sure for ${counted(unmatched.length, 'row')}, such as ${some.join('; ')}. Settle them in "choices", or send "skipUnmatched" to leave them without a mark`,
  );
}

export function addGradebookRoutes(api: Api, app: App): void {
  api.post(
    '/api/gradebook/preview',
    {
      ...options,
      schema: {
        summary: 'Which account each row of a gradebook means, and which accounts have no row. Nothing is changed.',
        body: settledRoster,
        response: {
          200: z.object({
            platform: z.string().optional(),
            columns: z.array(z.string()).describe('The titles of the columns that may take the marks'),
            rows: z.array(shapes.matchedRow),
            unlisted: z.array(shapes.account),
          }),
        },
      },
    },
    async ({ body }) => {
      const roster = await shapes.rosterOf(body.roster);
      const { table, sheet, platform } = roster;
      const { matches, unlisted } = await matchRoster(app, roster, body.choices);
      const columns = sheet.assignments.map(({ column }) => table.rows[sheet.header][column].trim());
      return { platform: platform?.name, columns, rows: matches.map(shapes.rowView), unlisted };
    },
  );
  api.post(
    '/api/assignments/:id/gradebook.csv',
    {
      ...options,
      schema: {
        summary: 'A learning platform’s gradebook export, with the marks filled in. The choices are remembered.',
        params: byId,
        body: settledRoster.extend({
          column: z.string().optional(),
          position: z
            .int()
            .min(0)
            .optional()
            .describe('In place of `column`: a place in the preview’s `columns`, from 0'),
          skipUnmatched: z.boolean().default(false).describe('Leave rows without a sure account as they are'),
        }),
        response: aFile,
      },
    },
    async (request, reply) => {
      const { body } = request;
      const roster = await shapes.rosterOf(body.roster);
      if (body.position !== undefined) found(roster.sheet.assignments[body.position], 'column');
      const gradebook = gradebookOf(roster, body.position ?? body.column, '"column" or "position"');
      const { report } = await finalReport(app, request);
      if (report.marks.worth === 0 && gradebook.column < gradebook.givenColumns)
        throw new HttpError(409, 'the assignment is worth 0 points, so it has no marks to fill in');
      const { matches } = await matchRoster(app, roster, body.choices);
      const marked = new Set(gradebook.places.map(({ author }) => author));
      const unmatched = matches.filter(({ by, row }) => !by && marked.has(row.id));
      if (unmatched.length > 0 && !body.skipUnmatched) throw refusalOf(unmatched);
      const names = new Map(matches.map(({ row, account }) => [row.id, account?.name]));
      const places = gradebook.places.flatMap(({ row, author: id }) => {
        const author = names.get(id);
        return author === undefined ? [] : [{ row, author }];
      });
      const file = gradebookCsv(report, { ...gradebook, places });
      await inSlices(
        app,
        matches.flatMap(({ learned }) => learned),
        (kept) => app.identifiers.keep(kept),
      );
      return sendFile(reply, exportName(report.marks, 'gradebook.csv'), file);
    },
  );
}
