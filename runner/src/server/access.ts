/** Guards every route of the API by its `access`, and says so in the OpenAPI document. */
import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { MB } from '../model/limits.ts';
import type { App } from './app.ts';
import { type Access, HttpError, SESSION_COOKIE } from './routes/api.ts';
import type { User } from './store/accounts.ts';

const refusal = z.object({ error: z.string() }).describe('Refused');

export const SECURITY_SCHEMES = {
  token: { type: 'http', scheme: 'bearer' },
  session: {
    type: 'apiKey',
    in: 'cookie',
    name: SESSION_COOKIE,
    description: 'Any request but a GET also needs the header X-Umpire: 1',
  },
} as const;

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

function authorize({ accounts }: App, access: Access, request: FastifyRequest): User | undefined {
  const bearer = bearerToken(request);
  const token = bearer ?? request.cookies[SESSION_COOKIE];
  const user = token === undefined ? undefined : accounts.withToken(token);
  if (access === 'anyone') return user;
  if (!user) throw new HttpError(401, 'sign in first, or send "Authorization: Bearer TOKEN"');
  // Another site can make a browser send its cookie, but not this header.
  if (!bearer && !['GET', 'HEAD'].includes(request.method) && request.headers['x-umpire'] !== '1')
    throw new HttpError(403, 'a request with a session cookie needs the header "X-Umpire: 1"');
  // Tabs share one cookie, so a page says whose it is.
  const meant = request.headers['x-umpire-account'];
  if (meant !== undefined && meant !== accounts.browserKeyOf(user))
    throw new HttpError(401, 'another user has signed in on this browser since this page was opened');
  if (access === 'teacher' && !user.teacher) throw new HttpError(403, 'only a teacher may do this');
  return user;
}

export function guardRoutes(api: FastifyInstance, app: App): void {
  api.decorateRequest('user');
  api.addHook('onRoute', (route) => {
    const access = route.config?.access;
    if (!access) throw new Error(`${route.url} does not say who may call it`);
    route.bodyLimit ??= access === 'anyone' ? 16_384 : 2 * MB;
    route.schema = {
      ...route.schema,
      tags: [access],
      security: access === 'anyone' ? [] : [{ token: [] }, { session: [] }],
      response: { ...(route.schema?.response as object), default: refusal },
    };
  });
  // Access is checked before the body is read, so that an upload from someone who is not signed in costs nothing.
  api.addHook('onRequest', async (request) => {
    request.user = authorize(app, request.routeOptions.config.access as Access, request) as User;
  });
}
