import * as z from 'zod';
import { MB } from '../../model/limits.ts';
import { Roster } from '../../submissions/roster/roster.ts';
import { parseTable } from '../../submissions/roster/table.ts';
import type { App } from '../app.ts';
import { newPassword } from '../store/secrets.ts';
import { type Api, byName, found } from './api.ts';
import * as shapes from './shapes.ts';

export const MAX_ROSTER_BODY = 8 * MB;

export function rosterOf(base64: string): Roster {
  return new Roster(parseTable(() => Buffer.from(base64, 'base64'), 'the roster'));
}

export function addUserRoutes(api: Api, app: App): void {
  api.get(
    '/api/users',
    { config: { access: 'teacher' }, schema: { summary: 'Every account', response: { 200: z.array(shapes.user) } } },
    () => app.accounts.all(),
  );
  api.post(
    '/api/users',
    {
      config: { access: 'teacher' },
      bodyLimit: MAX_ROSTER_BODY,
      schema: {
        summary: 'Make an account for each student on a roster who has none. The passwords are shown only here.',
        body: z.object({ roster: shapes.roster }),
        response: { 200: z.array(shapes.credentials) },
      },
    },
    async ({ body }) => {
      const { accounts, database } = app;
      const students = rosterOf(body.roster).students.filter(({ id }) => !accounts.named(id));
      const secrets = await Promise.all(students.map(newPassword));
      return database.transaction(() =>
        students.map(({ id, name }, at) => ({
          ...accounts.add({ name: id, fullName: name, teacher: false }, secrets[at].passwordHash),
          password: secrets[at].password,
        })),
      );
    },
  );
  api.post(
    '/api/users/:name/password',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Give a student a new password', params: byName, response: { 200: shapes.credentials } },
    },
    async ({ params }) => {
      const { accounts } = app;
      const user = found(accounts.named(params.name), 'student');
      const { password, passwordHash } = await newPassword();
      accounts.setPassword(found(!user.teacher && user, 'student'), passwordHash);
      return { ...user, password };
    },
  );
}
