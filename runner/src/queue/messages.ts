/** What passes through Redis. Nothing there is the only copy of anything. */
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Language } from '../languages/language.ts';
import { leavesOf } from '../model/case.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { type Content, isContent, type PreparedProblem } from '../model/prepared.ts';
import type { Sources, Submission } from '../model/submission.ts';
import { hashOf } from '../storage/hash.ts';
import { installedVersion } from '../storage/install.ts';

export interface Order {
  /** The hash of the prepared problem's JSON. */
  problem: string;
  submission: Omit<Submission, 'read' | 'files'>;
  sources: Sources;
  failFast?: boolean;
  fresh?: boolean;
  /** A worker must judge as the sender would have. */
  settings: string;
  contained: boolean;
}

/** Redis lists the workers of all its databases together, and uses the first in place of one that it lacks. */
export function prefixOf(redis: Redis): string {
  return `umpire-${redis.options.db}`;
}

/** A queue for each language, so that a worker takes only those that it has. */
export function queueName(language: string): string {
  return encodeURIComponent(language);
}

export function settingsOf({ flags, allowance }: Language): string {
  return hashOf(installedVersion(), flags, allowance);
}

/** Those too large to be carried in the problem itself. */
export function largeContents(problem: PreparedProblem): Content[] {
  const all = leavesOf<Content>(problem, isContent);
  return [
    ...new Map(all.filter(({ inline }) => inline === undefined).map((content) => [content.hash, content])).values(),
  ];
}

function addressOf(url: string): URL {
  const address = /^rediss?:\/\//.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  try {
    decodeURIComponent(url);
    if (address?.host && /^(\/\d*)?$/.test(address.pathname)) return address;
  } catch {
    // A bare "%".
  }
  throw new InputError(
    '--queue takes an address such as redis://HOST:6379 or redis://:PASSWORD@HOST:6379/0, with any % # / or ? in the password percent-encoded',
  );
}

/** A connection that outwaits any outage, and says so once for each. */
export function connect(url: string, warn: (text: string) => void): Redis {
  const address = addressOf(url);
  // ioredis would not name the host, which services that share an address go by.
  const isNamed = address.protocol === 'rediss:' && !isIP(address.hostname.replace(/^\[|\]$/g, ''));
  const redis = new Redis(url, {
    ...(isNamed && { tls: { servername: address.hostname } }),
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(200 * tries, 2000),
  });
  let isDown = false;
  redis.on('ready', () => {
    isDown = false;
  });
  redis.on('error', (error) => {
    // The host alone, since the address may hold a password.
    if (/DB index/.test(messageOf(error))) warn(`Redis at ${address.host} has no such database, so number 0 is used`);
    else if (!isDown)
      warn(`Redis at ${address.host} cannot be used (${messageOf(error) || 'no connection'}); waiting for it`);
    isDown = true;
  });
  return redis;
}
