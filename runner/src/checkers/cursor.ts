import { closeSync, openSync, readSync } from 'node:fs';
import type { Data } from '../storage/data.ts';

export const END = -1;
export const NEWLINE = 10;

/** A longer token is compared as text, even if it spells a number. */
export const MAX_NUMBER_BYTES = 4096;

const WINDOW_BYTES = 1 << 18;

export function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}

export function foldCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

/** Reads data of any size through a fixed window. Hot loops work on `bytes`, from `at` up to `end`. */
export class Cursor {
  readonly bytes: Buffer;
  at = 0;
  end: number;
  private base = 0;
  private readonly length: number;
  private readonly fd?: number;
  private readonly readBytes: number;

  /** `readBytes` is how much one read of a file takes. */
  constructor(data: Data, readBytes = WINDOW_BYTES) {
    const inMemory = Buffer.isBuffer(data);
    this.bytes = inMemory ? data : Buffer.allocUnsafe(readBytes + MAX_NUMBER_BYTES + 1);
    this.end = inMemory ? data.length : 0;
    this.fd = inMemory ? undefined : openSync(data.path, 'r');
    this.length = data.length;
    this.readBytes = readBytes;
  }

  get offset(): number {
    return this.base + this.at;
  }

  /** Brings the next `count` bytes into the window, or as many as are left. */
  ensure(count: number): void {
    if (this.end - this.at < count && this.base + this.end < this.length) this.refill(count);
  }

  private refill(count: number): void {
    this.bytes.copyWithin(0, this.at, this.end);
    this.base += this.at;
    this.end -= this.at;
    this.at = 0;
    while (this.end < count && this.base + this.end < this.length) {
      const size = readSync(this.fd as number, this.bytes, this.end, this.readBytes, this.base + this.end);
      if (size === 0) throw new Error('a file was cut short while it was being compared');
      this.end += size;
    }
  }

  peek(): number {
    this.ensure(1);
    return this.at < this.end ? this.bytes[this.at] : END;
  }

  /** Passes all white space, and gives the byte after it. */
  skipSpace(): number {
    let byte = this.peek();
    while (isSpace(byte)) {
      this.at++;
      byte = this.peek();
    }
    return byte;
  }

  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
  }
}

export function withCursors<T>(
  output: Data,
  answer: Data,
  use: (output: Cursor, answer: Cursor) => T,
  readBytes?: number,
): T {
  const first = new Cursor(output, readBytes);
  try {
    const second = new Cursor(answer, readBytes);
    try {
      return use(first, second);
    } finally {
      second.close();
    }
  } finally {
    first.close();
  }
}
