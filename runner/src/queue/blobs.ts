/** Files in Redis, by their hashes. Each is a Redis hash of small pieces, since a value's size has a limit. */
import type { Redis } from 'ioredis';
import { hashBytes } from '../storage/hash.ts';

/** Under 1 MB, the lowest limit that Redis can be given. */
const PIECE_BYTES = 512 * 1024;
const KEPT_SECONDS = 86_400;

function keyOf(hash: string): string {
  return `umpire:pieces:${hash}`;
}

export async function storeBlob(redis: Redis, hash: string, read: () => Buffer): Promise<void> {
  const key = keyOf(hash);
  if ((await redis.expire(key, KEPT_SECONDS)) && (await isWhole(redis, key))) return;
  const bytes = read();
  const count = Math.ceil(bytes.length / PIECE_BYTES);
  try {
    await redis.hset(key, 'count', count);
    for (let at = 0; at < count; at++) {
      await redis.hset(key, at, bytes.subarray(at * PIECE_BYTES, (at + 1) * PIECE_BYTES));
      await redis.expire(key, KEPT_SECONDS);
    }
  } catch (error) {
    // Part of a file would only keep a full Redis full.
    await redis.del(key).catch(() => {});
    throw error;
  }
}

async function isWhole(redis: Redis, key: string): Promise<boolean> {
  const [count, fields] = await Promise.all([redis.hget(key, 'count'), redis.hlen(key)]);
  return count !== null && Number(count) === fields - 1;
}

/** The sender stores the file again when it hears of a failure. */
export async function fetchBlob(redis: Redis, hash: string): Promise<Buffer> {
  const count = Number(await redis.hget(keyOf(hash), 'count'));
  const pieces: Buffer[] = [];
  for (let at = 0; at < count; at++) pieces.push((await redis.hgetBuffer(keyOf(hash), String(at))) ?? Buffer.alloc(0));
  const bytes = Buffer.concat(pieces);
  if (hashBytes(bytes) !== hash)
    throw new Error(`Redis lacks the problem’s file ${hash}; if it is full and evicts keys, raise its maxmemory`);
  return bytes;
}
