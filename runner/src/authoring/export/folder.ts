/** Fills the folder of an export. Nothing is written unless all of it is. */
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { causeOf, codeOf, InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { withUnpacked } from '../../problems/foreign/unpack.ts';
import type { Services } from '../../programs/services.ts';
import { type Data, readAll } from '../../storage/data.ts';
import { isFolder, isWithin, realPath, shownPath, statOrNothing } from '../../storage/files.ts';

interface Contents {
  files: Iterable<[path: string, data: Data]>;
  links?: Iterable<[path: string, target: string]>;
}

/** The files are laid beside `out`, and move there only if `tryOut` does not throw. */
export async function writeTried<T>(
  out: string,
  { files, links = [] }: Contents,
  tryOut: (staging: string) => Promise<T>,
): Promise<T> {
  mkdirSync(dirname(out), { recursive: true });
  const staging = mkdtempSync(join(dirname(out), '.export-'));
  const placeFor = (name: string): string => {
    mkdirSync(dirname(join(staging, name)), { recursive: true });
    return join(staging, name);
  };
  try {
    for (const [name, data] of files) writeFileSync(placeFor(name), readAll(data));
    for (const [name, target] of links) symlinkSync(relative(dirname(name), target), placeFor(name));
    const found = await tryOut(staging);
    mkdirSync(out, { recursive: true });
    for (const name of readdirSync(staging)) renameSync(join(staging, name), join(out, name));
    return found;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Calls `write` if `out` is a folder that may be filled. */
export async function intoFolder<T>(
  { cache }: Services,
  problem: Problem,
  out: string,
  write: () => Promise<T>,
): Promise<T> {
  const work = (): Promise<T> => cache.retryOnLoss(write);
  try {
    // What is there already would be handed out with it.
    if (statOrNothing(out) && (!isFolder(out) || readdirSync(out).length > 0))
      throw new InputError(`${shownPath(out)} exists already: name a new or an empty folder`);
    if (isWithin(realPath(out), realPath(problem.dir)))
      throw new InputError(`${shownPath(out)} is inside the problem: name a folder outside it`);
    return await (problem.zip ? withUnpacked(problem.zip, cache, work) : work());
  } catch (error) {
    throw codeOf(error) ? new InputError(`${shownPath(out)} cannot be made: ${causeOf(error)}`) : error;
  }
}
