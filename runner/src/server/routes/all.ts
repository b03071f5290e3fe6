import * as z from 'zod';
import { ASSIGNMENT_ROUTES } from './assignments.ts';
import { GRADE_ROUTES } from './grades.ts';
import { openApiOf } from './openapi.ts';
import { PROBLEM_ROUTES } from './problems.ts';
import { type Route, route } from './route.ts';
import { SESSION_ROUTES } from './sessions.ts';
import { SUBMISSION_ROUTES } from './submissions.ts';
import { USER_ROUTES } from './users.ts';

let description: Record<string, unknown> | undefined;

export const ROUTES: Route[] = [
  ...SESSION_ROUTES,
  ...USER_ROUTES,
  ...PROBLEM_ROUTES,
  ...SUBMISSION_ROUTES,
  ...ASSIGNMENT_ROUTES,
  ...GRADE_ROUTES,
  route({
    method: 'GET',
    path: '/api/openapi.json',
    access: 'anyone',
    summary: 'This description',
    output: z.record(z.string(), z.unknown()),
    handle() {
      description ??= openApiOf(ROUTES);
      return description;
    },
  }),
];
