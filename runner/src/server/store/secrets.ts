import { hash, randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';

/**
 * The cost of scrypt, as powers of two. Generated passwords cost less, because they have 79 random bits and a roster
 * needs hundreds at once.
 */
const [CHOSEN_COST, GENERATED_COST] = [15, 10];
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** Passwords are hashed one at a time, so that a whole class signing in leaves a core for everything else. */
const oneAtATime = pLimit(1);

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  const options = { N: 2 ** cost, maxmem: 2 ** (cost + 11) + 2 ** 20 };
  return oneAtATime(
    () =>
      new Promise<Buffer>((resolve, reject) =>
        scrypt(password.normalize(), salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
      ),
  );
}

export async function hashPassword(password: string, cost = CHOSEN_COST): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', cost, salt, (await derive(password, salt, cost)).toString('hex')].join(':');
}

export async function isPassword(password: string, stored: string): Promise<boolean> {
  const [, cost, salt, key] = stored.split(':');
  return timingSafeEqual(await derive(password, salt, Number(cost)), Buffer.from(key, 'hex'));
}

export async function newPassword(): Promise<{ password: string; passwordHash: string }> {
  const block = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const password = Array.from({ length: 4 }, block).join('-');
  return { password, passwordHash: await hashPassword(password, GENERATED_COST) };
}

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

export function hashToken(token: string): string {
  return hash('sha256', token);
}
