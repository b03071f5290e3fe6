import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { bearerToken } from '../access.ts';
import type { App } from '../app.ts';
import { SESSION_MS, type User } from '../store/accounts.ts';
import { hashPassword, hashToken } from '../store/secrets.ts';
import { type Api, HttpError, SESSION_COOKIE } from './api.ts';
import { passwordChecker } from './password-check.ts';
import * as shapes from './shapes.ts';

function signIn(app: App, request: FastifyRequest, reply: FastifyReply, user: User): User {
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

export function addSessionRoutes(api: Api, app: App): void {
  const checkPassword = passwordChecker(api, app);
  api.post(
    '/api/setup',
    {
      config: { access: 'anyone' },
      schema: {
        summary: 'Create the first teacher, with the key from the link that the server printed',
        body: z.object({ key: z.string(), name: shapes.name, password: shapes.password }),
        response: { 200: shapes.user },
      },
    },
    async (request, reply) => {
      const { body } = request;
      const isGood = (): boolean => hashToken(body.key) === hashToken(app.setupKey) && !app.accounts.hasTeacher();
      const passwordHash = isGood() && (await hashPassword(body.password));
      if (!passwordHash || !isGood())
        throw new HttpError(403, 'this link has been used, or is from an earlier start of the server');
      return signIn(
        app,
        request,
        reply,
        app.accounts.add({ name: body.name, fullName: '', teacher: true }, passwordHash),
      );
    },
  );
  api.get(
    '/api/session',
    {
      config: { access: 'anyone' },
      schema: {
        summary: 'Who is signed in, if anyone',
        response: {
          200: z.object({
            user: shapes.user.nullable(),
            account: z
              .string()
              .optional()
              .describe('A request with this in X-Umpire-Account is refused under any other account'),
          }),
        },
      },
    },
    ({ user }) => ({ user: user ?? null, account: user && app.accounts.browserKeyOf(user) }),
  );
  api.post(
    '/api/session',
    {
      config: { access: 'anyone' },
      schema: {
        summary: 'Sign in, and get a session cookie. If too many are waiting, the answer is 503 with Retry-After.',
        body: z.object({ name: shapes.name, password: z.string().max(200) }),
        response: { 200: shapes.user },
      },
    },
    async (request, reply) => signIn(app, request, reply, await checkPassword(request, reply, request.body.password)),
  );
  api.delete(
    '/api/session',
    {
      config: { access: 'user' },
      schema: { summary: 'Sign out, which ends the session or revokes the token', response: { 200: shapes.nothing } },
    },
    (request, reply) => {
      for (const token of [bearerToken(request), request.cookies[SESSION_COOKIE]])
        if (token) app.accounts.revoke(token);
      reply.clearCookie(SESSION_COOKIE, { path: '/' });
      return {};
    },
  );
  api.put(
    '/api/password',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Change your password, which ends your other sessions and your API token',
        body: z.object({ current: z.string().max(200), password: shapes.password }),
        response: { 200: shapes.user },
      },
    },
    async (request, reply) => {
      const user = await checkPassword(request, reply, request.body.current);
      app.accounts.setPassword(user, await hashPassword(request.body.password));
      return signIn(app, request, reply, user);
    },
  );
}
