import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One folder holds every test's files and their common cache, and goes when the run ends. */
export default function setup() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'umpire-test-')));
  chmodSync(root, 0o755);
  process.env.UMPIRE_TEST_DIR = root;
  process.env.UMPIRE_CACHE_DIR = join(root, 'cache');
  return () => rmSync(root, { recursive: true, force: true });
}
