/** The files that a generator writes, where one run of it makes several inputs. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { JudgeError } from '../model/errors.ts';
import type { Content } from '../model/prepared.ts';
import type { Cache } from '../storage/cache.ts';
import { storeContent } from '../storage/content.ts';
import { isFile, readRegularFile } from '../storage/files.ts';
import { removeTree } from '../storage/tree.ts';
import { MAX_CASE_FILE_BYTES } from './inputs.ts';

export type Written = Map<string, Content>;

/** Runs a generator in an empty folder, and keeps what it leaves there. */
export async function filesWrittenBy(cache: Cache, run: (cwd: string) => Promise<unknown>): Promise<Written> {
  const dir = cache.scratchFolder();
  try {
    await run(dir);
    const names = readdirSync(dir).filter((name) => isFile(join(dir, name)));
    return new Map(
      names.map((name) => [name, storeContent(cache, readRegularFile(join(dir, name), MAX_CASE_FILE_BYTES))]),
    );
  } finally {
    removeTree(dir);
  }
}

/** A generator may pad a test's number with zeros. */
export function writtenAs(written: Written, name: string, shown: string): Content {
  const content = ['', '0', '00'].map((zeros) => written.get(zeros + name)).find(Boolean);
  if (content) return content;
  const others = [...written.keys()].slice(0, 8).join(', ');
  throw new JudgeError(`${shown} did not write ${name}; it wrote ${others || 'no file'}`);
}
