import * as z from 'zod';
import type { Assignment } from '../store/assignments.ts';
import { type Call, found, HttpError, type Route, route, visibleProblem } from './route.ts';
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

export function assignmentOf({ app, params }: Call<unknown>): Assignment {
  return found(
    app.assignments.all().find(({ id }) => String(id) === params.id),
    'assignment',
  );
}

async function save(
  { app, user, input }: Call<z.output<typeof shapes.assignmentFields>>,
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

export const ASSIGNMENT_ROUTES: Route[] = [
  route({
    method: 'GET',
    path: '/api/assignments',
    access: 'user',
    summary: 'The assignments; for a student, those that have opened',
    output: z.array(shapes.assignment),
    handle: ({ app, user }) =>
      app.assignments
        .all()
        .filter(({ opensAt }) => user.teacher || opensAt <= Date.now())
        .map(viewOf),
  }),
  route({
    method: 'POST',
    path: '/api/assignments',
    access: 'teacher',
    summary: 'Set an assignment',
    input: shapes.assignmentFields,
    output: shapes.assignment,
    status: 201,
    handle: (call) => save(call),
  }),
  route({
    method: 'PUT',
    path: '/api/assignments/:id',
    access: 'teacher',
    summary: 'Change an assignment',
    input: shapes.assignmentFields,
    output: shapes.assignment,
    handle: (call) => save(call, assignmentOf(call).id),
  }),
  route({
    method: 'DELETE',
    path: '/api/assignments/:id',
    access: 'teacher',
    summary: 'Remove an assignment. Its submissions stay.',
    output: shapes.nothing,
    handle(call) {
      call.app.assignments.remove(assignmentOf(call).id);
      return {};
    },
  }),
  route({
    method: 'GET',
    path: '/api/settings',
    access: 'teacher',
    summary: 'The course’s settings',
    output: settings,
    handle: ({ app }) => ({ practice: app.assignments.practice }),
  }),
  route({
    method: 'PUT',
    path: '/api/settings',
    access: 'teacher',
    summary: 'Change the course’s settings',
    input: settings,
    output: settings,
    handle({ app, input }) {
      app.assignments.practice = input.practice;
      return input;
    },
  }),
];
