/** Small facts that marks depend on. Unlike the cache's entries, they cannot be made again and come out the same. */
import { linkSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../model/errors.ts';
import type { Cache } from './cache.ts';
import { readJson, writeWhole } from './files.ts';

function stateRoot(): string {
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/state';
  return join(process.env.XDG_STATE_HOME || join(homedir(), usual), 'umpire');
}

/** Each is kept in the user's state folder, and in the cache, which is all that a container or a CI job may keep. */
export class Records<T> {
  private readonly folders: string[];
  private readonly isSound: (value: unknown) => value is T;

  constructor(cache: Cache, name: string, isSound: (value: unknown) => value is T) {
    this.folders = [stateRoot(), cache.root].map((root) => join(root, name));
    this.isSound = isSound;
  }

  private pathsOf(key: string): string[] {
    return this.folders.map((folder) => join(folder, `${key}.json`));
  }

  /** A copy that was lost is restored from the other. */
  get(key: string): T | undefined {
    const copies = this.pathsOf(key).map(readJson);
    const value = copies.find(this.isSound);
    if (value !== undefined && copies.some((copy) => JSON.stringify(copy) !== JSON.stringify(value)))
      this.set(key, value);
    return value;
  }

  set(key: string, value: T): void {
    for (const path of this.pathsOf(key))
      try {
        writeWhole(path, JSON.stringify(value));
      } catch (error) {
        // There may be no home to write in.
        if (!codeOf(error)) throw error;
      }
  }

  /** Of commands that add one at once, the first wins, and all are given its value. */
  add(key: string, value: T): T {
    for (const path of this.pathsOf(key)) {
      const draft = `${path}.${crypto.randomUUID()}`;
      try {
        writeWhole(draft, JSON.stringify(value));
        try {
          linkSync(draft, path);
        } finally {
          rmSync(draft, { force: true });
        }
        break;
      } catch (error) {
        if (codeOf(error) === 'EEXIST') break;
      }
    }
    const first = this.get(key);
    if (first === undefined) this.set(key, value);
    return first ?? value;
  }
}
