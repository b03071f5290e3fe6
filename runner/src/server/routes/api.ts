/** What every file of routes uses. */
import { Readable } from 'node:stream';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import type { Problem } from '../../model/problem.ts';
import type { App } from '../app.ts';
import type { Account, User } from '../store/accounts.ts';

export type Access = 'anyone' | 'user' | 'teacher';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. Every route of the API must say. */
    access?: Access;
  }
  interface FastifyRequest {
    /** The user who is signed in. It may be absent on a route that is open to anyone. */
    user: User;
  }
}

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const SESSION_COOKIE = 'umpire';

export const byId = z.object({ id: z.string() });
export const byName = z.object({ name: z.string() });

/** The response of a route that sends a file. */
export const aFile = { 200: { content: { 'application/octet-stream': { schema: z.unknown() } } } };

export class HttpError extends Error {
  readonly status: number;
  readonly retrySeconds?: number;

  constructor(status: number, message: string, retrySeconds?: number) {
    super(message);
    this.status = status;
    this.retrySeconds = retrySeconds;
  }
}

export function sendFile(
  reply: FastifyReply,
  name: string,
  content: Buffer | string | Iterable<string> | AsyncIterable<string | Buffer>,
): FastifyReply {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, '_');
  return reply
    .type('application/octet-stream')
    .header('content-disposition', `attachment; filename*=UTF-8''${encoded}`)
    .send(
      typeof content === 'string' || Buffer.isBuffer(content) ? content : Readable.from(content, { objectMode: false }),
    );
}

/** Answers 404 if there is no value. Forbidden things get the same answer, so that their existence stays secret. */
export function found<T>(value: T | undefined | null | false, what: string): T {
  if (!value) throw new HttpError(404, `there is no such ${what}`);
  return value;
}

export async function visibleProblem({ registry, assignments }: App, user: User, id: string): Promise<Problem> {
  const problem = await registry.find(id);
  return found(problem && (user.teacher || assignments.openProblems()(problem.id)) && problem, 'problem');
}

export function studentNamed({ accounts }: App, name: string): Account {
  const user = accounts.named(name);
  return found(user && !user.teacher && user, `student as "${name}"`);
}
