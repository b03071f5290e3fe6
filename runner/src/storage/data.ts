import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { leavesOf } from '../model/case.ts';
import { formatBytes } from '../model/units.ts';

/** Bytes that are in memory if they are few, and otherwise in a file. */
export type Data = Buffer | { path: string; length: number };

const TEXT_SAMPLE_BYTES = 1 << 16;
const EXCERPT_BYTES = 2000;

export function readAll(data: Data): Buffer {
  return Buffer.isBuffer(data) ? data : readFileSync(data.path);
}

export function readPart(data: Data, start: number, size: number): Buffer {
  if (Buffer.isBuffer(data)) return data.subarray(start, start + size);
  const part = Buffer.allocUnsafe(Math.max(0, Math.min(size, data.length - start)));
  const fd = openSync(data.path, 'r');
  try {
    return part.subarray(0, readSync(fd, part, 0, part.length, start));
  } finally {
    closeSync(fd);
  }
}

/** The first `end` bytes, a piece at a time. Each piece is valid until the next is taken. */
export function* piecesOf(data: Data, end: number = data.length): Generator<Buffer> {
  if (Buffer.isBuffer(data)) return yield data.subarray(0, end);
  const piece = Buffer.allocUnsafe(1 << 18);
  const fd = openSync(data.path, 'r');
  try {
    for (let at = 0, size = 1; at < end && size > 0; at += size) {
      size = readSync(fd, piece, 0, Math.min(piece.length, end - at), at);
      yield piece.subarray(0, size);
    }
  } finally {
    closeSync(fd);
  }
}

export function discard(data: Data): void {
  if (!Buffer.isBuffer(data)) rmSync(data.path, { force: true });
}

/** Bytes that are not UTF-8 each become a three-byte replacement character, so the cut comes after decoding. */
function cleaned(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString());
}

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The start of the data as text, saying so if there is more. */
export function excerpt(data: Data, maxBytes = EXCERPT_BYTES, totalBytes: number = data.length): string {
  const text = cleaned(readPart(data, 0, maxBytes + 4));
  if (text.length <= maxBytes) return text.toString();
  let end = maxBytes;
  while (isContinuation(text[end])) end--;
  return `${text.toString('utf8', 0, end)}\n… (${formatBytes(totalBytes)} in all)`;
}

/** A little of the start and most of the end: runtimes name a crash first or last. */
export function excerptEnds(text: string, maxBytes = EXCERPT_BYTES): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= maxBytes) return text;
  let headEnd = maxBytes >> 2;
  let tailStart = bytes.length - maxBytes + headEnd;
  while (isContinuation(bytes[headEnd])) headEnd--;
  while (isContinuation(bytes[tailStart])) tailStart++;
  return `${bytes.toString('utf8', 0, headEnd)}\n…\n${bytes.toString('utf8', tailStart)}`;
}

export function isData(part: object): part is Data {
  return Buffer.isBuffer(part) || (typeof Object(part).path === 'string' && typeof Object(part).length === 'number');
}

/** Discards all the data in a value. */
export function discardAll(value: unknown): void {
  for (const data of leavesOf<Data>(value, isData)) discard(data);
}

/** Whether it starts as UTF-8 text does. */
export function isText(data: Data): boolean {
  const start = readPart(data, 0, TEXT_SAMPLE_BYTES);
  const whole =
    start.length < data.length
      ? start.subarray(
          0,
          start.findLastIndex((byte) => !isContinuation(byte)),
        )
      : start;
  return isUtf8(whole) && !whole.some((byte) => byte < 7 || (byte > 13 && byte < 27));
}

/** As `excerpt`, for a file that may be binary. */
export function excerptOfFile(data: Data, maxBytes?: number): string {
  return isText(data) ? excerpt(data, maxBytes) : `(binary, ${formatBytes(data.length)})`;
}
