import * as z from 'zod';
import { InputError } from '../../model/errors.ts';
import type { App } from '../app.ts';
import { applySteps, planRoster, type Step } from '../people/roster-plan.ts';
import type { Api } from './api.ts';
import * as shapes from './people-shapes.ts';

const options = { config: { access: 'teacher' }, bodyLimit: shapes.MAX_ROSTER_BODY } as const;

const settledRoster = z.object({
  roster: shapes.roster,
  choices: z
    .array(shapes.choice.extend({ newName: z.string().optional().describe('The name of the account to make') }))
    .default([]),
});

const step = shapes.matchedRow.extend({
  status: z.enum(['new', 'changed', 'same', 'doubtful']),
  newName: z.string(),
  obstacle: z.string().optional().describe('Why no account can have `newName`'),
});

/** With nobody to ask, a row that has an id of its own is a new student, even if they have a namesake. */
function unasked({ accounts }: App, step: Step): Step[] {
  const { status, row, newName, obstacle, candidates } = step;
  if (status !== 'doubtful') return [status === 'changed' ? { ...step, status: 'same' } : step];
  const hasOwnId = row.identifiers.length > 0 && row.id === newName;
  if (accounts.named(newName)?.name === newName || (candidates.length > 0 && !hasOwnId)) return [];
  if (obstacle) throw new InputError(`the roster:${row.line}: ${obstacle}`);
  return [{ ...step, status: 'new' }];
}

export function addRosterRoutes(api: Api, app: App): void {
  api.post(
    '/api/users',
    {
      ...options,
      schema: {
        summary: 'Make an account for each student on a roster who has none. The passwords are shown only here.',
        body: z.object({ roster: shapes.roster }),
        response: { 200: z.array(shapes.credentials) },
      },
    },
    async ({ body }) => {
      const { steps } = await planRoster(app, await shapes.rosterOf(body.roster), []);
      return applySteps(
        app,
        steps.flatMap((one) => unasked(app, one)),
      );
    },
  );
  api.post(
    '/api/roster/preview',
    {
      ...options,
      schema: {
        summary: 'Who on a roster is new, changed or doubtful, and who is gone from it. Nothing is changed.',
        body: settledRoster,
        response: { 200: z.object({ rows: z.array(step), gone: z.array(shapes.account) }) },
      },
    },
    async ({ body }) => {
      const { steps, gone } = await planRoster(app, await shapes.rosterOf(body.roster), body.choices);
      return { rows: steps.map(shapes.rowView), gone };
    },
  );
  api.post(
    '/api/roster',
    {
      ...options,
      schema: {
        summary: 'Make a roster’s new accounts and change its changed names. The doubtful and the gone are left alone.',
        body: settledRoster,
        response: { 200: z.array(shapes.credentials) },
      },
    },
    async ({ body }) =>
      applySteps(app, (await planRoster(app, await shapes.rosterOf(body.roster), body.choices)).steps),
  );
}
