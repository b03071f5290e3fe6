import { chmodSync } from 'node:fs';
import { mapLeaves, type Replaced } from '../model/case.ts';
import { type Content, isContent } from '../model/prepared.ts';
import type { Cache } from './cache.ts';
import { type Data, isData, piecesOf, readAll } from './data.ts';
import { writeWhole } from './files.ts';
import { hashBytes, hashOf, hashPieces } from './hash.ts';
import { markUsed } from './prune.ts';

const INLINE_BYTES = 4096;

export function storeContent(cache: Cache, bytes: Buffer): Content {
  const content = { hash: hashBytes(bytes), size: bytes.length };
  if (bytes.length <= INLINE_BYTES) return { ...content, inline: bytes.toString('latin1') };
  if (!isAvailable(cache, content)) writeWhole(cache.path('contents', content.hash), bytes, 0o444);
  return content;
}

/** Stores data that a program made, moving its file rather than copying it. */
function adoptContent(cache: Cache, data: Data): Content {
  if (Buffer.isBuffer(data)) return storeContent(cache, data);
  if (data.length <= INLINE_BYTES) return storeContent(cache, readAll(data));
  const content = { hash: hashPieces(piecesOf(data)), size: data.length };
  chmodSync(data.path, 0o444);
  cache.publish(data.path, 'contents', content.hash);
  return content;
}

export function isAvailable(cache: Cache, { hash, size, inline }: Content): boolean {
  return inline !== undefined || markUsed(cache.path('contents', hash))?.size === size;
}

export function dataOf(cache: Cache, { hash, size, inline }: Content): Data {
  if (inline !== undefined) return Buffer.from(inline, 'latin1');
  const path = cache.path('contents', hash);
  cache.relyOn(path);
  return { path, length: size };
}

/** Stores all the data in a value. */
export function stored<Shape>(cache: Cache, value: Shape): Replaced<Shape, Data, Content> {
  return mapLeaves(value, isData, (data: Data) => adoptContent(cache, data));
}

/** The value with data in place of each content. */
export function opened<Shape>(cache: Cache, value: Shape): Replaced<Shape, Content, Data> {
  return mapLeaves(value, isContent, (content: Content) => dataOf(cache, content));
}

/** A hash of every field, in which each content counts by its own hash. */
export function hashWhole(value: unknown): string {
  return hashOf(mapLeaves(value, isContent, ({ hash }: Content) => hash));
}

/** What `hashWhole` would give once the value was stored. */
export function hashOfData(value: unknown): string {
  return hashOf(mapLeaves(value, isData, (data: Data) => hashPieces(piecesOf(data))));
}
