import * as z from 'zod';
import { SESSION_MS, type User } from '../store/accounts.ts';
import { hashPassword, hashToken } from '../store/secrets.ts';
import { type Call, HttpError, type Route, route, SESSION_COOKIE } from './route.ts';
import * as shapes from './shapes.ts';

function signIn({ app, request, reply }: Call<unknown>, user: User): User {
  const secure = request.protocol === 'https' || request.headers['x-forwarded-proto'] === 'https';
  reply.setCookie(SESSION_COOKIE, app.accounts.issueToken(user, 'session'), {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure,
    maxAge: SESSION_MS / 1000,
  });
  return user;
}

/** Only failures count against the limit. */
async function checkPassword({ app, request }: Call<unknown>, name: string, password: string): Promise<User> {
  const key = `${request.ip} ${name.normalize().trim().toLowerCase()}`;
  const wait = app.limits.signIn.spend(key);
  if (wait > 0) throw new HttpError(429, `too many wrong passwords; try again in ${wait} s`, wait);
  const user = await app.accounts.withPassword(name, password);
  if (!user) throw new HttpError(400, 'the name or the password is wrong');
  app.limits.signIn.refund(key);
  return user;
}

export const SESSION_ROUTES: Route[] = [
  route({
    method: 'POST',
    path: '/api/setup',
    access: 'anyone',
    summary: 'Create the first teacher, with the key from the link that the server printed',
    input: z.object({ key: z.string(), name: shapes.name, password: shapes.password }),
    output: shapes.user,
    async handle(call) {
      const { app, input } = call;
      const isGood = (): boolean => hashToken(input.key) === hashToken(app.setupKey) && !app.accounts.hasTeacher();
      const passwordHash = isGood() && (await hashPassword(input.password));
      if (!passwordHash || !isGood())
        throw new HttpError(403, 'this link has been used, or is from an earlier start of the server');
      return signIn(call, app.accounts.add({ name: input.name, fullName: '', teacher: true }, passwordHash));
    },
  }),
  route({
    method: 'GET',
    path: '/api/session',
    access: 'anyone',
    summary: 'Who is signed in, if anyone',
    output: z.object({ user: shapes.user.nullable() }),
    handle: ({ user }) => ({ user: user ?? null }),
  }),
  route({
    method: 'POST',
    path: '/api/session',
    access: 'anyone',
    summary: 'Sign in, and get a session cookie',
    input: z.object({ name: shapes.name, password: z.string().max(200) }),
    output: shapes.user,
    handle: async (call) => signIn(call, await checkPassword(call, call.input.name, call.input.password)),
  }),
  route({
    method: 'DELETE',
    path: '/api/session',
    access: 'user',
    summary: 'Sign out',
    output: shapes.nothing,
    handle({ app, request, reply }) {
      app.accounts.revoke(request.cookies[SESSION_COOKIE] ?? '');
      reply.clearCookie(SESSION_COOKIE, { path: '/' });
      return {};
    },
  }),
  route({
    method: 'PUT',
    path: '/api/password',
    access: 'user',
    summary: 'Change your password, which ends your other sessions and your API token',
    input: z.object({ current: z.string().max(200), password: shapes.password }),
    output: shapes.user,
    async handle(call) {
      const user = await checkPassword(call, call.user.name, call.input.current);
      call.app.accounts.setPassword(user, await hashPassword(call.input.password));
      return signIn(call, user);
    },
  }),
];
