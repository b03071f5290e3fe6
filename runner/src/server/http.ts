import cookie from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import Fastify, { type FastifyInstance } from 'fastify';
import {
  hasZodFastifySchemaValidationErrors,
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { installedVersion } from '../storage/install.ts';
import { guardRoutes, SECURITY_SCHEMES } from './access.ts';
import type { App } from './app.ts';
import { addPages, STRICTEST_POLICY } from './pages.ts';
import { addRoutes } from './routes/all.ts';
import { HttpError } from './routes/api.ts';

const HEADERS = {
  'content-security-policy': STRICTEST_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

function httpErrorFor(error: unknown, { warn }: App): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.message);
  if (hasZodFastifySchemaValidationErrors(error)) {
    const placed = error.validation
      .slice(0, 5)
      .map(({ instancePath, message }) => `${instancePath.slice(1).replaceAll('/', '.') || 'the body'}: ${message}`);
    return new HttpError(400, placed.join('; '));
  }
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
  server.setValidatorCompiler(validatorCompiler);
  // Passing through its schema strips an answer of every field that the schema does not name.
  server.setSerializerCompiler(serializerCompiler);
  await server.register(cookie);
  // Routes limit by account, never by address alone, because a whole class may share one address.
  await server.register(rateLimit, { global: false });
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Umpire', version: installedVersion(), description: 'Each operation’s tag says who may call it.' },
      components: { securitySchemes: SECURITY_SCHEMES },
    },
    transform: jsonSchemaTransform,
  });
  // Only JSON bodies are accepted, because a form on another site cannot send JSON.
  server.removeContentTypeParser('text/plain');
  server.addHook('onRequest', async (_, reply) => {
    reply.headers(HEADERS);
  });
  server.setErrorHandler((error, _, reply) => {
    const { status, message, retrySeconds } = httpErrorFor(error, app);
    if (retrySeconds) reply.header('retry-after', retrySeconds);
    return reply.code(status).type('application/json').send({ error: message });
  });
  server.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ error: 'there is no such route; /api/openapi.json lists them' }),
  );
  await addPages(server);
  await server.register(async (api) => {
    guardRoutes(api, app);
    addRoutes(api.withTypeProvider(), app);
  });
  return server;
}
