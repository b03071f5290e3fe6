/**
 * Starts the bundled command from V8's compiled form of it, which is kept in the cache. Compiling takes longer than
 * judging a small case does.
 */
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { usualCacheRoot } from '../storage/cache-root.ts';

const bundle = join(dirname(import.meta.filename), 'cli.cjs');
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const compiled = join(
  process.env.UMPIRE_CACHE_DIR || usualCacheRoot(),
  'modules',
  `${UMPIRE_BUILD_ID}-${process.version}-${process.arch}-${command}.v8`,
);

function readCompiled(): Buffer | undefined {
  try {
    return readFileSync(compiled);
  } catch {
    return undefined;
  }
}

const cachedData = readCompiled();
const isKept = cachedData !== undefined && cachedData.length > 0;
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, ...(isKept && { cachedData }) });
if (!isKept || script.cachedDataRejected) {
  // The code is saved at exit, when V8 has compiled every function that this command calls. A first run also finds
  // toolchains and reads problems, which later ones need not load, so it leaves an empty file and the second is saved.
  process.once('exit', () => {
    try {
      mkdirSync(dirname(compiled), { recursive: true, mode: 0o700 });
      writeFileSync(`${compiled}.${process.pid}`, cachedData ? script.createCachedData() : '');
      renameSync(`${compiled}.${process.pid}`, compiled);
    } catch {
      // The compiled code only saves time, so a failure to store it is harmless.
    }
  });
}
script.runInThisContext()(require, bundle);
