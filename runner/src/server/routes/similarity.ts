/** Similar work in an assignment. The id `all` stands for every problem, with no deadline. */
import * as z from 'zod';
import type { SimilarityReport } from '../../model/similarity.ts';
import type { App } from '../app.ts';
import { atOneMoment } from '../course/reading.ts';
import { taskOf } from '../similarity/gather.ts';
import { type Api, byId } from './api.ts';
import { assignmentOrAll } from './grades.ts';

const progress = z.object({
  title: z.string(),
  status: z.enum(['none', 'queued', 'running', 'done', 'failed']),
});

export function addSimilarityRoutes(api: Api, app: App): void {
  api.post(
    '/api/assignments/:id/similarity',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Starts comparing the work that counts', params: byId, response: { 202: progress } },
    },
    async ({ params }, reply) => {
      const { id, title } = await assignmentOrAll(app, params);
      const { status } = app.comparer.start(id, (take) =>
        atOneMoment(app, async (frozen) => take(taskOf(frozen, await assignmentOrAll(frozen, params)))),
      );
      return reply.code(202).send({ title, status });
    },
  );
  api.get(
    '/api/assignments/:id/similarity',
    {
      config: { access: 'teacher' },
      schema: { summary: 'How far the latest comparison is', params: byId, response: { 200: progress } },
    },
    async ({ params }) => {
      const { id, title } = await assignmentOrAll(app, params);
      return { title, status: app.comparer.get(id)?.status ?? ('none' as const) };
    },
  );
  api.get(
    '/api/assignments/:id/similarity.json',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'What the last comparison that was done found, or null; a path is "submission ID/NAME"',
        params: byId,
        response: { 200: z.custom<SimilarityReport>().meta({ tsType: 'umpire.SimilarityReport' }).nullable() },
      },
    },
    async ({ params }, reply) => {
      const { id } = await assignmentOrAll(app, params);
      const json = app.comparer.get(id)?.report ?? Buffer.from('null');
      // Bytes are sent as they are, which the route's type does not know.
      return reply.type('application/json').send(json as never);
    },
  );
}
