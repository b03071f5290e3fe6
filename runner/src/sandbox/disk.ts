/** What a writable folder may hold. The supervisor measures it for itself, in disk.c. */
import { entriesUnder } from '../storage/tree.ts';
import type { Writable } from './launch.ts';

const BLOCK_BYTES = 4096;
const MIN_ENTRIES = 256;
export const MAX_FOLDER_DEPTH = 100;

/** Even an empty file or folder takes room, so their number is bounded too. */
export function entriesAllowedBy(maxBytes: number): number {
  return Math.max(MIN_ENTRIES, Math.floor(maxBytes / BLOCK_BYTES));
}

/** The most that the folder may hold, with what was laid there. */
export function capacityOf({ maxBytes, laid }: Writable): { bytes: number; entries: number } {
  return { bytes: maxBytes + (laid?.bytes ?? 0), entries: entriesAllowedBy(maxBytes) + (laid?.entries ?? 0) };
}

export function brokenDiskLimit(writable: Writable): 'disk' | 'files' | undefined {
  let { bytes, entries } = capacityOf(writable);
  for (const { depth, stats } of entriesUnder(writable.dir)) {
    if (stats?.isFile()) bytes -= stats.size;
    if (bytes < 0) return 'disk';
    if (!stats || --entries < 0 || (stats.isDirectory() && depth > MAX_FOLDER_DEPTH)) return 'files';
  }
  return undefined;
}
