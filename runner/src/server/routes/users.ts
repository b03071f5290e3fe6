import * as z from 'zod';
import { MB } from '../../model/limits.ts';
import { Roster } from '../../submissions/roster/roster.ts';
import { parseTable } from '../../submissions/roster/table.ts';
import { newPassword } from '../store/secrets.ts';
import { found, type Route, route } from './route.ts';
import * as shapes from './shapes.ts';

export const MAX_ROSTER_BODY = 8 * MB;

export function rosterOf(base64: string): Roster {
  return new Roster(parseTable(() => Buffer.from(base64, 'base64'), 'the roster'));
}

export const USER_ROUTES: Route[] = [
  route({
    method: 'GET',
    path: '/api/users',
    access: 'teacher',
    summary: 'Every account',
    output: z.array(shapes.user),
    handle: ({ app }) => app.accounts.all(),
  }),
  route({
    method: 'POST',
    path: '/api/users',
    access: 'teacher',
    summary: 'Make an account for each student on a roster who has none. The passwords are shown only here.',
    input: z.object({ roster: shapes.roster }),
    output: z.array(shapes.credentials),
    maxBodyBytes: MAX_ROSTER_BODY,
    async handle({ app: { accounts, database }, input }) {
      const students = rosterOf(input.roster).students.filter(({ id }) => !accounts.named(id));
      const secrets = await Promise.all(students.map(newPassword));
      return database.transaction(() =>
        students.map(({ id, name }, at) => ({
          ...accounts.add({ name: id, fullName: name, teacher: false }, secrets[at].passwordHash),
          password: secrets[at].password,
        })),
      );
    },
  }),
  route({
    method: 'POST',
    path: '/api/users/:name/password',
    access: 'teacher',
    summary: 'Give a student a new password',
    output: shapes.credentials,
    async handle({ app: { accounts }, params }) {
      const user = found(accounts.named(params.name), 'student');
      const { password, passwordHash } = await newPassword();
      accounts.setPassword(found(!user.teacher && user, 'student'), passwordHash);
      return { ...user, password };
    },
  }),
];
