import * as z from 'zod';
import { JudgeError } from '../../model/errors.ts';
import { VERDICTS } from '../../model/verdict.ts';
import type { App } from '../app.ts';
import { REJUDGE_STATES } from '../store/rejudges.ts';
import { type Api, byId, HttpError, visibleProblem } from './api.ts';

const PAGE = 100;

const mark = z.object({ verdict: z.enum(VERDICTS), score: z.number().nullable(), maxScore: z.number() });
const change = z.object({
  submission: z.int(),
  user: z.string(),
  fullName: z.string(),
  before: mark,
  after: mark,
  message: z.string().describe('The cause of a judge error'),
});
const rejudge = z.object({
  id: z.int(),
  state: z.enum(REJUDGE_STATES).describe('Only once it is applied do the marks change'),
  startedAt: z.string(),
  message: z.string().describe('Why it stopped, unless a teacher stopped it'),
  submissions: z.int(),
  judged: z.int(),
  changed: z.int(),
  judgeErrors: z.int().describe('How many changes are from a result to JE. With any, it is held for the teacher.'),
  changes: z.array(change).describe(`At most ${PAGE}, oldest first`),
  next: z.int().nullable().describe('What to give as `after` for more changes'),
});

export function addRejudgeRoutes(api: Api, app: App): void {
  api.post(
    '/api/problems/:id/rejudge',
    {
      config: { access: 'teacher' },
      schema: {
        summary:
          'Read the problem again, and judge all its submissions by it. The old marks stand until all are judged.',
        params: byId,
        response: { 202: z.object({ submissions: z.int() }) },
      },
    },
    async ({ user, params }, reply) => {
      await app.registry.reload();
      const started = await app.rejudger.start(await visibleProblem(app, user, params.id)).catch((error: unknown) => {
        if (!(error instanceof JudgeError)) throw error;
        throw new HttpError(409, `nothing was rejudged, because the problem has a fault: ${error.message}`);
      });
      return reply.code(202).send({ submissions: app.rejudges.size(started) });
    },
  );
  api.get(
    '/api/problems/:id/rejudge',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'The progress of the problem’s latest rejudge, and what it changes',
        params: byId,
        querystring: z.object({
          after: z.coerce.number().int().default(0),
          only: z.literal('JE').optional().describe('List only the changes from a result to a judge error'),
        }),
        response: { 200: z.object({ title: z.string(), rejudge: rejudge.nullable() }) },
      },
    },
    async ({ user, params, query: { after, only } }) => {
      const { rejudges, submissions } = app;
      const { id, title } = await visibleProblem(app, user, params.id);
      const latest = rejudges.latest(id);
      if (!latest) return { title, rejudge: null };
      const listed = rejudges.changes(latest, after, PAGE + 1, only !== undefined);
      const changes = listed.slice(0, PAGE).map((one) => ({
        ...one,
        message:
          (one.after.verdict === 'JE' && submissions.resultOf({ id: one.submission, round: latest.id })?.message) || '',
      }));
      return {
        title,
        rejudge: {
          ...latest,
          ...rejudges.counts(latest),
          startedAt: new Date(latest.startedAt).toISOString(),
          submissions: rejudges.size(latest),
          changes,
          next: listed.length > PAGE ? changes[PAGE - 1].submission : null,
        },
      };
    },
  );
  api.put(
    '/api/problems/:id/rejudge',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Stop a rejudge, or apply one that is held, judge errors and all',
        params: byId,
        body: z.object({ id: z.int(), state: z.enum(['applied', 'stopped']) }),
        response: { 200: z.object({}) },
      },
    },
    async ({ user, params, body: { id, state } }) => {
      const latest = app.rejudges.latest((await visibleProblem(app, user, params.id)).id);
      if (latest?.id !== id) throw new HttpError(409, 'that is not the problem’s latest rejudge');
      if (latest.state === 'running' && state === 'applied') throw new HttpError(409, 'that rejudge is still running');
      if (latest.state !== 'running' && latest.state !== 'held')
        throw new HttpError(409, `that rejudge has already been ${latest.state}`);
      app.rejudges.end(latest, state);
      return {};
    },
  );
}
