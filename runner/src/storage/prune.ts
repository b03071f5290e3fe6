/** Keeps the cache within its size limit, by removing what has gone unused the longest. */
import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync, type Stats, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.ts';
import { isFolder, statOrNothing } from './files.ts';
import { removeTree } from './tree.ts';

/** Pruning goes this far below the limit, so that it is not needed again at once. */
const LOW_WATER = 0.8;

const HOUR_MS = 3_600_000;

/** The entry's stats, if it is there. Its time is brought up to date, since that tells how lately it was used. */
export function markUsed(path: string): Stats | undefined {
  const stats = statOrNothing(path);
  try {
    if (stats && Date.now() - stats.mtimeMs > HOUR_MS) utimesSync(path, new Date(), new Date());
  } catch {
    // It belongs to another user, and will be pruned a little early.
  }
  return stats;
}

function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

function sizeOf(path: string, stats: Stats = lstatSync(path)): number {
  return (
    stats.blocks * 512 +
    (stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : 0)
  );
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes the folders of runs that were killed, and tells whether any other run is under way. */
export function sweepScratch(scratch: string, host: string): boolean {
  const isLive = (name: string): boolean => {
    const [owner, pid] = name.split('-');
    // Process ids from another host or container cannot be checked here, so such a folder is judged by its age.
    const live =
      owner === host ? isRunning(Number(pid)) : Date.now() - lstatSync(join(scratch, name)).mtimeMs < 24 * HOUR_MS;
    if (!live) removeTree(join(scratch, name));
    return live;
  };
  return namesIn(scratch).filter(isLive).length > 0;
}

/** It pauses after each entry, so that a server can answer requests meanwhile. */
export function* prune(sectionDirs: string[], maxBytes: number, trash: string): Generator<void> {
  const entries: { path: string; size: number; usedMs: number }[] = [];
  for (const section of sectionDirs)
    for (const path of namesIn(section).map((name) => `${section}/${name}`)) {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats) entries.push({ path, size: sizeOf(path, stats), usedMs: stats.mtimeMs });
      yield;
    }
  let total = entries.reduce((sum, { size }) => sum + size, 0);
  if (total <= maxBytes) return;
  mkdirSync(trash, { recursive: true });
  for (const [at, { path, size, usedMs }] of entries.sort((a, b) => a.usedMs - b.usedMs).entries()) {
    if (total <= LOW_WATER * maxBytes) break;
    if (lstatSync(path).mtimeMs !== usedMs) continue;
    // The entry is moved away before it is deleted, so that no run can find it half deleted.
    renameSync(path, join(trash, String(at)));
    rmSync(join(trash, String(at)), { recursive: true, force: true });
    total -= size;
    yield;
  }
  rmSync(trash, { recursive: true, force: true });
}
