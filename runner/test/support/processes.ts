import { readdirSync, readlinkSync } from 'node:fs';

/** The live processes whose executable lies under a folder. */
export function processesUnder(dir) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/exe`).startsWith(dir);
    } catch {
      return false;
    }
  });
}
