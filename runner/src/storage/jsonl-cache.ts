import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeWhole } from './files.ts';
import { markUsed } from './prune.ts';

const FLUSH_DELAY_MS = 50;

/**
 * A map kept in a file, with one JSON line for each entry. Writers only append, so two runs can share it, and a killed
 * run loses only its latest entries. It is a cache: what cannot be read or written is simply absent.
 */
export class JsonlCache<T> {
  private readonly path: string;
  private readonly unflushed: Set<JsonlCache<unknown>>;
  private readonly entries = new Map<string, T>();
  private pending = '';
  private timer?: NodeJS.Timeout;

  constructor(path: string, unflushed: Set<JsonlCache<unknown>>) {
    this.path = path;
    this.unflushed = unflushed;
    try {
      if (markUsed(path)) this.load();
    } catch {
      // A file that cannot be read counts as empty, so its work is done again.
    }
  }

  private load(): void {
    const lines = readFileSync(this.path, 'utf8').split('\n').filter(Boolean);
    for (const line of lines) {
      try {
        this.entries.set(...(JSON.parse(line) as [string, T]));
      } catch {
        // Its writer was killed in the middle of the line.
      }
    }
    if (lines.length > 3 * this.entries.size) {
      writeWhole(
        this.path,
        Array.from(this.entries, (entry) => `${JSON.stringify(entry)}\n`),
      );
    }
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: string): T | undefined {
    return this.entries.get(key);
  }

  set(key: string, value: T): void {
    this.entries.set(key, value);
    this.pending += `${JSON.stringify([key, value])}\n`;
    this.unflushed.add(this);
    this.timer ??= setTimeout(() => this.flush(), FLUSH_DELAY_MS).unref();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.unflushed.delete(this);
    if (!this.pending) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, `\n${this.pending}`);
    } catch {
      // What could not be written is computed again by the next run.
    }
    this.pending = '';
  }
}
