import * as z from 'zod';
import { counted } from '../../model/units.ts';
import type { App } from '../app.ts';
import { conflictsOf, countRecords, mergeAccounts, removeAccount } from '../store/account-records.ts';
import type { Account } from '../store/accounts.ts';
import { newPasswords } from '../store/secrets.ts';
import { type Api, byName, found, HttpError, studentNamed } from './api.ts';
import { account, credentials } from './people-shapes.ts';
import * as shapes from './shapes.ts';

const config = { access: 'teacher' } as const;
const row = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));

/** Sessions, and which work a teacher has read, are nothing for the teacher to choose between. */
function isWorthShowing({ table }: { table: string }): boolean {
  return !['tokens', 'seen_work'].includes(table);
}

async function resetPasswords(app: App, names: string[]): Promise<z.output<typeof credentials>[]> {
  const students = (): Account[] => [
    ...new Map(names.map((name) => studentNamed(app, name)).map((user) => [user.id, user])).values(),
  ];
  const secrets = await newPasswords(students().length);
  const changes = students().map((user, at) => ({ user, ...secrets[at] }));
  app.accounts.setPasswords(changes);
  return changes.map(({ user, password }) => ({ ...user, password }));
}

function pairOf(app: App, name: string, intoName: string): [from: Account, into: Account] {
  const [from, into] = [studentNamed(app, name), studentNamed(app, intoName)];
  if (from.id === into.id) throw new HttpError(400, 'an account cannot be merged into itself');
  return [from, into];
}

export function addUserRoutes(api: Api, app: App): void {
  const underWay = new Set<number>();
  /** The first account is disabled first, so that no work arrives for it, and one that is cut short can be repeated. */
  const dissolve = async (users: Account[], work: () => Promise<void>): Promise<Record<string, never>> => {
    if (users.some(({ id }) => underWay.has(id)))
      throw new HttpError(409, 'that account is being merged or removed already');
    app.accounts.change(users[0], { disabled: true });
    for (const { id } of users) underWay.add(id);
    try {
      await work();
      return {};
    } finally {
      for (const { id } of users) underWay.delete(id);
    }
  };

  api.get('/api/users', { config, schema: { summary: 'Every account', response: { 200: z.array(account) } } }, () =>
    app.accounts.all(),
  );
  api.put(
    '/api/users/:name',
    {
      config,
      schema: {
        summary: 'Rename, disable or enable an account. Its work is kept.',
        params: byName,
        body: z.object({ name: shapes.name, fullName: z.string().max(200), disabled: z.boolean() }).partial(),
        response: { 200: account },
      },
    },
    ({ params, body, user }) => {
      const changed = found(app.accounts.named(params.name), 'account');
      if (body.disabled && changed.id === user.id) throw new HttpError(400, 'you cannot disable your own account');
      return app.accounts.change(changed, body);
    },
  );
  api.delete(
    '/api/users/:name',
    {
      config,
      schema: { summary: 'Remove a student with all their work', params: byName, response: { 200: shapes.nothing } },
    },
    ({ params }) => {
      const student = studentNamed(app, params.name);
      return dissolve([student], () => removeAccount(app.database, student.id));
    },
  );
  api.post(
    '/api/users/:name/merge/preview',
    {
      config,
      schema: {
        summary: 'What a merge would move, and where the two accounts disagree',
        params: byName,
        body: z.object({ into: z.string() }),
        response: {
          200: z.object({
            records: z.array(z.object({ table: z.string(), count: z.int() })),
            conflicts: z.array(z.object({ table: z.string(), subject: row, from: row, into: row })),
          }),
        },
      },
    },
    ({ params, body }) => {
      const [from, into] = pairOf(app, params.name, body.into);
      return {
        records: countRecords(app.database, from.id).filter(isWorthShowing),
        conflicts: conflictsOf(app.database, from.id, into.id).filter(isWorthShowing),
      };
    },
  );
  api.post(
    '/api/users/:name/merge',
    {
      config,
      schema: {
        summary: 'Move a student’s work to another account, and remove this one',
        params: byName,
        body: z.object({
          into: z.string(),
          keep: z
            .enum(['from', 'into'])
            .optional()
            .describe('Whose record stays where they disagree. Needed only then.'),
        }),
        response: { 200: shapes.nothing },
      },
    },
    ({ params, body }) => {
      const [from, into] = pairOf(app, params.name, body.into);
      const { length } = conflictsOf(app.database, from.id, into.id).filter(isWorthShowing);
      if (length > 0 && !body.keep)
        throw new HttpError(409, `the accounts disagree in ${counted(length, 'record')}; say whose to keep`);
      return dissolve([from, into], () => mergeAccounts(app.database, from.id, into.id, body.keep ?? 'into'));
    },
  );
  api.post(
    '/api/users/:name/password',
    { config, schema: { summary: 'Give a student a new password', params: byName, response: { 200: credentials } } },
    async ({ params }) => (await resetPasswords(app, [params.name]))[0],
  );
  api.post(
    '/api/passwords',
    {
      config,
      schema: {
        summary: 'Give several students new passwords: all of them, or none if a name is unknown',
        body: z.object({ names: z.array(z.string()).min(1).max(20_000) }),
        response: { 200: z.array(credentials) },
      },
    },
    ({ body }) => resetPasswords(app, body.names),
  );
}
