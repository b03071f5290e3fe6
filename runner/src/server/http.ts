import cookie from '@fastify/cookie';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { App } from './app.ts';
import { addPages, STRICTEST_POLICY } from './pages.ts';
import { ROUTES } from './routes/all.ts';
import { Download, HttpError, type Route, SESSION_COOKIE } from './routes/route.ts';
import type { User } from './store/accounts.ts';

const HEADERS = {
  'content-security-policy': STRICTEST_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

function authorize({ accounts }: App, { access, method }: Route, request: FastifyRequest): User | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const token = bearer ?? request.cookies[SESSION_COOKIE];
  const user = token === undefined ? undefined : accounts.withToken(token);
  if (access === 'anyone') return user;
  if (!user) throw new HttpError(401, 'sign in first, or send "Authorization: Bearer TOKEN"');
  // Another site can make a browser send its cookie, but not this header.
  if (!bearer && method !== 'GET' && request.headers['x-umpire'] !== '1')
    throw new HttpError(403, 'a request with a session cookie needs the header "X-Umpire: 1"');
  if (access === 'teacher' && !user.teacher) throw new HttpError(403, 'only a teacher may do this');
  return user;
}

function addRoute(server: FastifyInstance, app: App, route: Route): void {
  const users = new WeakMap<FastifyRequest, User | undefined>();
  server.route({
    method: route.method,
    url: route.path,
    bodyLimit: route.maxBodyBytes ?? (route.access === 'anyone' ? 16_384 : 2 * MB),
    // Access is checked before the body is read, so that an upload from someone who is not signed in costs nothing.
    onRequest: async (request) => {
      users.set(request, authorize(app, route, request));
    },
    async handler(request, reply) {
      const parsed = route.input?.safeParse(route.method === 'GET' ? request.query : request.body);
      if (parsed?.error)
        throw new HttpError(
          400,
          parsed.error.issues
            .slice(0, 5)
            .map(({ path, message }) => `${path.join('.') || 'the body'}: ${message}`)
            .join('; '),
        );
      const params = request.params as Record<string, string>;
      const answer = await route.handle({
        app,
        user: users.get(request) as User,
        input: parsed?.data,
        params,
        request,
        reply,
      });
      reply.code(route.status ?? 200);
      // Passing through its schema strips an answer of every field that the schema does not name.
      if (!(answer instanceof Download)) return route.output?.parse(answer);
      const name = encodeURIComponent(answer.name).replace(/['()*]/g, '_');
      return reply
        .type('application/octet-stream')
        .header('content-disposition', `attachment; filename*=UTF-8''${name}`)
        .send(answer.bytes);
    },
  });
}

function httpErrorFor(error: unknown, { warn }: App): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.message);
  const { statusCode = 500 } = error as { statusCode?: number };
  if (statusCode < 500) return new HttpError(statusCode, messageOf(error));
  warn(`a request failed: ${messageOf(error)}`);
  if (!codeOf(error)?.startsWith('SQLITE_')) return new HttpError(500, 'the server failed; its log says why');
  return new HttpError(503, 'nothing was saved, because the server cannot write to its disk; try again later');
}

export async function makeServer(app: App, trustProxy: boolean): Promise<FastifyInstance> {
  const server = Fastify({
    trustProxy: trustProxy ? (_, hop) => hop === 0 : false,
    requestTimeout: 60_000,
    routerOptions: { maxParamLength: 1000 },
  });
  await server.register(cookie);
  // Only JSON bodies are accepted, because a form on another site cannot send JSON.
  server.removeContentTypeParser('text/plain');
  server.addHook('onRequest', async (_, reply) => {
    reply.headers(HEADERS);
  });
  server.setErrorHandler((error, _, reply) => {
    const { status, message, retrySeconds } = httpErrorFor(error, app);
    if (retrySeconds) reply.header('retry-after', retrySeconds);
    return reply.code(status).send({ error: message });
  });
  server.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ error: 'there is no such route; /api/openapi.json lists them' }),
  );
  addPages(server);
  for (const route of ROUTES) addRoute(server, app, route);
  return server;
}
