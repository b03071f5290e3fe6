import { homedir } from 'node:os';
import { join } from 'node:path';

export function usualCacheRoot(): string {
  const base = process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : join(homedir(), '.cache');
  return join(process.env.XDG_CACHE_HOME || base, 'umpire');
}
