/** Checks a password within the limit on wrong ones. */
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { App } from '../app.ts';
import { caseless, type User } from '../store/accounts.ts';
import { NotChecked } from '../store/secrets.ts';
import { type Api, HttpError } from './api.ts';

const LIMIT = { max: 10, timeWindow: 200_000, cache: 100_000 };
const BUSY_RETRY_SECONDS = 5;

type PasswordCheck = (request: FastifyRequest, reply: FastifyReply, password: string) => Promise<User>;

function nameIn({ body, user }: FastifyRequest): string {
  return (body as { name?: string }).name ?? user.name;
}

export function passwordChecker(api: Api, app: App): PasswordCheck {
  const keyGenerator = (request: FastifyRequest): string => `${request.ip} ${caseless(nameIn(request))}`;
  // Names without an account are counted apart, so that no number of them pushes out an account's count.
  const [ofAccounts, ofOthers] = [0, 1].map(() => api.createRateLimit({ ...LIMIT, keyGenerator }));
  return async (request, reply, password) => {
    const attempts = app.accounts.named(nameIn(request)) ? ofAccounts : ofOthers;
    const client = new AbortController();
    reply.raw.once('close', () => client.abort());
    const limit = await attempts(request);
    if (!limit.isAllowed && limit.isExceeded) {
      await attempts(request, { refund: true });
      throw new HttpError(429, `too many wrong passwords; try again in ${limit.ttlInSeconds} s`, limit.ttlInSeconds);
    }
    const account = await app.accounts.withPassword(nameIn(request), password, client.signal).catch(async (error) => {
      await attempts(request, { refund: true });
      if (!(error instanceof NotChecked)) throw error;
      throw new HttpError(503, 'many people are signing in; try again in a few seconds', BUSY_RETRY_SECONDS);
    });
    if (!account) throw new HttpError(400, 'the name or the password is wrong');
    await attempts(request, { refund: true });
    if (account.disabled) throw new HttpError(403, 'this account has been disabled; ask your teacher');
    return account;
  };
}
