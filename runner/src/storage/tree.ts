/** Folders that an untrusted program has filled: nested to any depth, with any modes, and names that are not UTF-8. */
import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, readdirSync, renameSync, rmdirSync, type Stats, unlinkSync } from 'node:fs';
import { codeOf } from '../model/errors.ts';

const OWNER_ALL = 0o700;

export interface TreeEntry {
  path: Buffer;
  /** 1 for an entry of the folder itself. */
  depth: number;
  /** Absent if its path is too long to be looked at. */
  stats?: Stats;
}

function inside(folder: Buffer, name: Buffer | string): Buffer {
  return Buffer.concat([folder, Buffer.from('/'), Buffer.from(name)]);
}

/** The stats of an entry itself, not of where it leads. Its owner is given back the right to read it. */
export function reclaim(path: string | Buffer): Stats | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const needed = stats?.isDirectory() ? OWNER_ALL : stats?.isFile() ? 0o400 : 0;
  if (stats && ~stats.mode & needed) chmodSync(path, stats.mode | needed);
  return stats;
}

/** All that is under a folder, the nearest first. No link is followed, and what vanishes meanwhile is passed over. */
export function* entriesUnder(root: string): Generator<TreeEntry> {
  const folders: TreeEntry[] = [{ path: Buffer.from(root), depth: 0 }];
  for (const { path: folder, depth } of folders) {
    let path = folder;
    try {
      if (!reclaim(folder)?.isDirectory()) continue;
      for (const name of readdirSync(folder, 'buffer')) {
        path = inside(folder, name);
        const entry = { path, depth: depth + 1, stats: lstatSync(path, { throwIfNoEntry: false }) };
        if (entry.stats?.isDirectory()) folders.push(entry);
        if (entry.stats) yield entry;
      }
    } catch (error) {
      if (codeOf(error) === 'ENAMETOOLONG') yield { path, depth: depth + 1 };
      else if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    }
  }
}

/** Each inner folder is first moved to the top, so that no path grows too long to be used. */
export function removeTree(root: string): void {
  const stats = reclaim(root);
  if (!stats) return;
  if (!stats.isDirectory()) {
    unlinkSync(root);
    return;
  }
  const top = Buffer.from(root);
  const folders: Buffer[] = [top];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { encoding: 'buffer', withFileTypes: true })) {
      const path = inside(folder, entry.name);
      if (entry.isDirectory()) {
        const moved = inside(top, randomUUID());
        chmodSync(path, OWNER_ALL);
        renameSync(path, moved);
        folders.push(moved);
      } else unlinkSync(path);
    }
    if (folder !== top) rmdirSync(folder);
  }
  rmdirSync(top);
}
