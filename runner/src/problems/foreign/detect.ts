/** The files by which the formats of other judges are known. Nothing here needs a parser. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readPart } from '../../storage/data.ts';
import { isFile, isFolder, statOrNothing } from '../../storage/files.ts';

/** `other` is one that Umpire can name, but does not read. */
export type ForeignFormat = 'kattis' | 'polygon' | 'pairs' | 'other';
export type OtherFormat = 'cms' | 'tps' | 'dmoj' | 'fps' | 'libraryChecker';

const HEAD_BYTES = 65_536;

/** Whether a file starts with text that has the pattern. Without its zero bytes, UTF-16 reads as ASCII does. */
function mentions(path: string, pattern: RegExp): boolean {
  try {
    if (!isFile(path)) return false;
    const length = statOrNothing(path)?.size ?? 0;
    const head = readPart({ path, length }, 0, Math.min(length, HEAD_BYTES));
    return pattern.test(head.toString('latin1').replace(/\0|^[\xbb-\xff]+/g, ''));
  } catch {
    return false;
  }
}

/**
 * An archive that was converted for PCMS keeps Polygon's file under the longer name. One that closes no tag was cut short,
 * and must be refused rather than judged as plain files.
 */
export function polygonDescriptor(dir: string): string | undefined {
  return ['problem.xml.polygon', 'problem.xml'].find((name) =>
    mentions(join(dir, name), /<problem\s[^>]*short-name=|<input-path-pattern>|^(?!.*(<\/|\/>))/s),
  );
}

export function isFpsFile(path: string): boolean {
  return /\.(xml|fps)$/i.test(path) && mentions(path, /<fps[\s>]/);
}

/** A format that Umpire can name, but does not read. */
export function otherFormatOf(dir: string): OtherFormat | undefined {
  if (!isFolder(dir)) return isFpsFile(dir) ? 'fps' : undefined;
  const has = (name: string, pattern = /^/): boolean => mentions(join(dir, name), pattern);
  if (
    has('task.yaml', /^(n_input|time_limit|timeout|nome_breve|token_mode|infile)\s*:/m) ||
    has('contest.yaml', /^(tasks|problemi)\s*:/m) ||
    has('gen/GEN')
  )
    return 'cms';
  if (has('problem.json') && (has('subtasks.json') || has('solutions.json') || has('tests/mapping'))) return 'tps';
  if (has('init.yml', /^(test_cases|archive|generator|custom_judge)\s*:/m)) return 'dmoj';
  if (has('info.toml', /^\s*\[\[tests\]\]/m)) return 'libraryChecker';
  return readdirSync(dir).some((name) => isFpsFile(join(dir, name))) ? 'fps' : undefined;
}
