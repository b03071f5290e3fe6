import { createHash, hash } from 'node:crypto';

/** 160 bits of SHA-256: short enough for file names, too long to collide on purpose. */
export function hashBytes(data: string | Buffer): string {
  return hash('sha256', data).slice(0, 40);
}

export function hashPieces(pieces: Iterable<Buffer>): string {
  const digest = createHash('sha256');
  for (const piece of pieces) digest.update(piece);
  return digest.digest('hex').slice(0, 40);
}

export function hashOf(...parts: unknown[]): string {
  return hashBytes(JSON.stringify(parts));
}
