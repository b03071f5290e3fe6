import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as z from 'zod';
import type { Problem } from '../../model/problem.ts';
import type { App } from '../app.ts';
import type { User } from '../store/accounts.ts';

export const SESSION_COOKIE = 'umpire';

export class HttpError extends Error {
  readonly status: number;
  readonly retrySeconds?: number;

  constructor(status: number, message: string, retrySeconds?: number) {
    super(message);
    this.status = status;
    this.retrySeconds = retrySeconds;
  }
}

/** A reply that is a file to save, not JSON. */
export class Download {
  readonly name: string;
  readonly bytes: Buffer | string;

  constructor(name: string, bytes: Buffer | string) {
    this.name = name;
    this.bytes = bytes;
  }
}

export interface Call<Input> {
  app: App;
  /** The user who is signed in. It may be absent on a route that is open to anyone. */
  user: User;
  /** The query of a GET, or else the JSON body. */
  input: Input;
  params: Record<string, string>;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** One definition gives the route, its guard, its validation and its OpenAPI entry. */
export interface Route<Input = unknown, Output = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  access: 'anyone' | 'user' | 'teacher';
  summary: string;
  input?: z.ZodType<Input>;
  /** Absent for a download. */
  output?: z.ZodType<Output>;
  status?: number;
  maxBodyBytes?: number;
  handle(call: Call<Input>): NoInfer<Output> | Download | Promise<NoInfer<Output> | Download>;
}

export function route<Input, Output = never>(definition: Route<Input, Output>): Route {
  return definition as Route;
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
