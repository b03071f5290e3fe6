import { existsSync, readFileSync, rmSync } from 'node:fs';
import { stampOf } from './files.ts';
import { markUsed } from './prune.ts';

/** A finished folder's list of its files, as JSON. */
export const FILE_LIST = '.umpire/files.json';

/** A finished folder of the cache, which can tell whether any of it has been deleted since it was opened. */
export class SealedFolder {
  readonly dir: string;
  private readonly stamp: string;
  private readonly files: string[];

  constructor(dir: string) {
    this.dir = dir;
    this.stamp = stampOf(`${dir}/${FILE_LIST}`);
    this.files = JSON.parse(readFileSync(`${dir}/${FILE_LIST}`, 'utf8'));
  }

  /** What is left of a folder that is not whole is removed, so that a new one can take its place. */
  static find(dir: string): SealedFolder | undefined {
    if (!markUsed(dir)) return undefined;
    try {
      const folder = new SealedFolder(dir);
      if (folder.isIntact()) return folder;
    } catch {
      // The list itself is gone.
    }
    rmSync(dir, { recursive: true, force: true });
    return undefined;
  }

  isIntact(): boolean {
    const isSame = stampOf(`${this.dir}/${FILE_LIST}`) === this.stamp;
    return isSame && this.files.every((name) => existsSync(`${this.dir}/${name}`));
  }
}
