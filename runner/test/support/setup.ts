import { chmodSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds every test's files and their common cache, and goes when the run ends. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'umpire-test-')));
  chmodSync(root, 0o755);
  process.env.UMPIRE_TEST_DIR = root;
  process.env.UMPIRE_CACHE_DIR = process.env.UMPIRE_TEST_CACHE ?? join(root, 'cache');
  process.env.XDG_STATE_HOME = join(root, 'state');
  // A synchronous removal would hold vitest up past its wait for the last worker to end.
  return () => rm(root, { recursive: true, force: true });
}
