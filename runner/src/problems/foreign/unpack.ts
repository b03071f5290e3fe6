import { renameSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CacheLoss, InputError } from '../../model/errors.ts';
import { MB } from '../../model/limits.ts';
import type { Cache } from '../../storage/cache.ts';
import { isFile, isFolder, isWithin, shownPath, stampOf, writeWhole } from '../../storage/files.ts';
import { hashOf } from '../../storage/hash.ts';
import { FILE_LIST, SealedFolder } from '../../storage/sealed.ts';
import { Quota, unpackZip, ZipError } from '../../storage/zip.ts';
import { idAt, visibleNames } from '../folder.ts';
import { fillLinks } from './zip-links.ts';

const LIMITS = { bytes: 4096 * MB, files: 500_000 };

/** Passes the folders that only wrap the problem. */
function innermost(dir: string): string {
  const [only, ...others] = visibleNames(dir);
  return only && only !== 'data' && others.length === 0 && isFolder(join(dir, only)) ? innermost(join(dir, only)) : dir;
}

async function unpacked(zip: string, cache: Cache): Promise<SealedFolder> {
  const key = hashOf('zip', zip, stampOf(zip));
  const known = SealedFolder.find(cache.path('contents', key));
  if (known) return known;
  const raw = cache.scratchFolder();
  const quota = new Quota(LIMITS);
  const { refused, files } = await unpackZip(zip, raw, quota, (name) => name === '__MACOSX', true)
    .then((all) => {
      fillLinks(raw, all, quota);
      return all;
    })
    .catch((error: unknown) => {
      throw error instanceof ZipError ? new InputError(`${shownPath(zip)}: ${error.message}`) : error;
    });
  const [top, entry] = [innermost(raw), cache.scratchFolder()];
  const paths = files.map((parts) => join(raw, ...parts));
  if (!isFolder(raw) || !paths.every(isFile)) throw new CacheLoss();
  if (refused.length > 0)
    throw new InputError(
      refused.slice(0, 20).map(({ parts, reason }) => `${shownPath(zip)}: ${parts.join('/')}: ${reason}`),
    );
  renameSync(top, join(entry, idAt(zip)));
  // From the zip file's own list, since a look at the folder could come after a loss.
  const names = paths.filter((path) => isWithin(path, top)).map((path) => join(idAt(zip), relative(top, path)));
  writeWhole(join(entry, FILE_LIST), JSON.stringify(names));
  return new SealedFolder(cache.publish(entry, 'contents', key));
}

/** The user knows the zip file, and has never seen its copy in the cache. */
function blamedOn(zip: string, copy: string, error: unknown): unknown {
  if (!(error instanceof InputError && error.message.includes(shownPath(copy)))) return error;
  return new InputError(error.mistakes.map((mistake) => mistake.replaceAll(shownPath(copy), () => shownPath(zip))));
}

/**
 * Does some work on a copy of the zip file's problem, in a folder of the cache that is named by its id. A package that
 * has lost files would simply have fewer cases, so nothing counts unless the copy is still whole afterwards.
 */
export function withUnpacked<T>(zip: string, cache: Cache, work: (dir: string) => Promise<T>): Promise<T> {
  return cache.retryOnLoss(async () => {
    const folder = await unpacked(zip, cache);
    cache.relyOn(folder);
    const dir = join(folder.dir, idAt(zip));
    return work(dir).catch((error: unknown) => {
      throw blamedOn(zip, dir, error);
    });
  });
}
