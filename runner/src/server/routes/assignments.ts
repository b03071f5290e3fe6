import * as z from 'zod';
import type { App } from '../app.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import { type Api, byId, found, HttpError, visibleProblem } from './api.ts';
import * as shapes from './shapes.ts';

const settings = z.object({
  practice: z.boolean().describe('Whether students see the problems that are in no assignment'),
});

function viewOf({ opensAt, deadline, ...rest }: Assignment): shapes.AssignmentView {
  return {
    ...rest,
    opensAt: new Date(opensAt).toISOString(),
    deadline: deadline === null ? null : new Date(deadline).toISOString(),
  };
}

export function assignmentOf(app: App, params: { id: string }): Assignment {
  return found(
    app.assignments.all().find(({ id }) => String(id) === params.id),
    'assignment',
  );
}

async function save(
  app: App,
  { user, body: input }: { user: User; body: z.output<typeof shapes.assignmentFields> },
  id?: number,
): Promise<shapes.AssignmentView> {
  const problems = await Promise.all(
    input.problems.map(async (problem) => (await visibleProblem(app, user, problem)).id),
  );
  const [opensAt, deadline] = [Date.parse(input.opensAt), input.deadline === null ? null : Date.parse(input.deadline)];
  if (deadline !== null && deadline < opensAt) throw new HttpError(400, 'deadline: it comes before the opening time');
  const assignment = { title: input.title, problems: [...new Set(problems)], opensAt, deadline };
  return viewOf({ ...assignment, id: app.assignments.save(assignment, id) });
}

export function addAssignmentRoutes(api: Api, app: App): void {
  api.get(
    '/api/assignments',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The assignments; for a student, those that have opened',
        response: { 200: z.array(shapes.assignment) },
      },
    },
    ({ user }) =>
      app.assignments
        .all()
        .filter(({ opensAt }) => user.teacher || opensAt <= Date.now())
        .map(viewOf),
  );
  api.post(
    '/api/assignments',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Set an assignment', body: shapes.assignmentFields, response: { 201: shapes.assignment } },
    },
    async (request, reply) => reply.code(201).send(await save(app, request)),
  );
  api.put(
    '/api/assignments/:id',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Change an assignment',
        params: byId,
        body: shapes.assignmentFields,
        response: { 200: shapes.assignment },
      },
    },
    (request) => save(app, request, assignmentOf(app, request.params).id),
  );
  api.delete(
    '/api/assignments/:id',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Remove an assignment. Its submissions stay.',
        params: byId,
        response: { 200: shapes.nothing },
      },
    },
    (request) => {
      app.assignments.remove(assignmentOf(app, request.params).id);
      return {};
    },
  );
  api.get(
    '/api/settings',
    { config: { access: 'teacher' }, schema: { summary: 'The course’s settings', response: { 200: settings } } },
    () => ({ practice: app.assignments.practice }),
  );
  api.put(
    '/api/settings',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Change the course’s settings', body: settings, response: { 200: settings } },
    },
    ({ body }) => {
      app.assignments.practice = body.practice;
      return body;
    },
  );
}
