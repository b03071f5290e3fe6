import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { MB } from '../../model/limits.ts';
import type { Cache } from '../../storage/cache.ts';
import { isFolder, shownPath, stampOf } from '../../storage/files.ts';
import { hashOf } from '../../storage/hash.ts';
import { markUsed } from '../../storage/prune.ts';
import { Quota, unpackZip, ZipError } from '../../storage/zip.ts';
import { idAt, visibleNames } from '../folder.ts';

const LIMITS = { bytes: 4096 * MB, files: 500_000 };

/** Passes the folders that only wrap the problem. */
function innermost(dir: string): string {
  const [only, ...others] = visibleNames(dir);
  return only && only !== 'data' && others.length === 0 && isFolder(join(dir, only)) ? innermost(join(dir, only)) : dir;
}

/** A folder in the cache with the zip file's problem, named by its id. */
export async function unpackProblem(zip: string, cache: Cache): Promise<string> {
  const key = hashOf('zip', zip, stampOf(zip));
  const dir = join(cache.path('contents', key), idAt(zip));
  if (markUsed(cache.path('contents', key)) && isFolder(dir)) return dir;
  const raw = cache.scratchFolder();
  const { refused } = await unpackZip(zip, raw, new Quota(LIMITS), (name) => name === '__MACOSX').catch(
    (error: unknown) => {
      throw error instanceof ZipError ? new InputError(`${shownPath(zip)}: ${error.message}`) : error;
    },
  );
  if (refused.length > 0)
    throw new InputError(
      refused.slice(0, 20).map(({ parts, reason }) => `${shownPath(zip)}: ${parts.join('/')}: ${reason}`),
    );
  const entry = cache.scratchFolder();
  renameSync(innermost(raw), join(entry, idAt(zip)));
  cache.publish(entry, 'contents', key);
  return dir;
}
