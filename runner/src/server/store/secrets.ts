import { hash, randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';

/**
 * The cost of scrypt, as powers of two. Generated passwords cost less, because they have 79 random bits and a roster
 * needs hundreds at once.
 */
const [CHOSEN_COST, GENERATED_COST] = [15, 10];
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** Few enough that the last is answered before a proxy gives up on it. */
const MAX_WAITING = 100;
/** This leaves a core for those who are signed in and, with the quick hashes, one of libuv's four threads for files. */
const slowHashes = pLimit(availableParallelism() > 2 ? 2 : 1);
const quickHashes = pLimit(1);
/** The checks of slow hashes whose clients are still waiting. */
const waiting = new Set<AbortSignal>();

/** The password was not looked at, because too many were waiting or its client has gone. */
export class NotChecked extends Error {}

function derive(password: string, salt: string, cost: number, signal?: AbortSignal): Promise<Buffer> {
  const options = { N: 2 ** cost, maxmem: 2 ** (cost + 11) + 2 ** 20 };
  return (cost > GENERATED_COST ? slowHashes : quickHashes)(() => {
    if (signal?.aborted) throw new NotChecked();
    return new Promise<Buffer>((resolve, reject) =>
      scrypt(password.normalize(), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
    );
  });
}

export async function hashPassword(password: string, cost = CHOSEN_COST): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', cost, salt, (await derive(password, salt, cost)).toString('hex')].join(':');
}

export async function isPassword(password: string, stored: string, signal: AbortSignal): Promise<boolean> {
  const [, cost, salt, key] = stored.split(':');
  if (Number(cost) > GENERATED_COST) {
    if (waiting.size >= MAX_WAITING) throw new NotChecked();
    waiting.add(signal);
    signal.addEventListener('abort', () => waiting.delete(signal));
  }
  try {
    return timingSafeEqual(await derive(password, salt, Number(cost), signal), Buffer.from(key, 'hex'));
  } finally {
    waiting.delete(signal);
  }
}

export async function newPassword(): Promise<{ password: string; passwordHash: string }> {
  const block = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const password = Array.from({ length: 4 }, block).join('-');
  return { password, passwordHash: await hashPassword(password, GENERATED_COST) };
}

/** One after another, so that those who sign in meanwhile do not wait behind a whole roster. */
export async function newPasswords(count: number): Promise<{ password: string; passwordHash: string }[]> {
  const secrets = [];
  while (secrets.length < count) secrets.push(await newPassword());
  return secrets;
}

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

export function hashToken(token: string): string {
  return hash('sha256', token);
}
