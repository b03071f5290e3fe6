/** Applies the `matches` of grading.yaml, which say whose a file is and which problem it is for. */
import { relative } from 'node:path';
import type { Unmatched } from '../model/report.ts';
import type { Found } from '../sources/walk.ts';
import { memo } from '../storage/memo.ts';

export const IGNORE = 'ignore';
/** When this many suggested lines differ only in their author, one glob is offered in their place. */
const ALIKE = 3;

export interface Match {
  author?: string;
  /** A problem's id, or `IGNORE`. */
  problem?: string;
  /** The extension to judge a file by, in place of its own. */
  extension?: string;
}

export interface Settled extends Match {
  /** How many of the path's last parts lie below the folder that was given the problem. */
  below?: number;
}

/** Paths are taken from inside the download, so that they hold for the next download too. */
function keyOf(download: string, shown: string): string {
  return (shown.startsWith(`${download}/`) ? shown.slice(download.length + 1) : relative(download, shown)).normalize();
}

/** Only `*`, `**` and `?` are special, because the names that platforms write are full of brackets. */
function globPattern(glob: string): RegExp {
  const special: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  const source = glob.replace(/\*\*\/?|[*?.+^${}()|[\]\\]/g, (mark) => special[mark] ?? `\\${mark}`);
  return new RegExp(`^${glob.includes('/') ? '' : special['**/']}${source}$`, 'is');
}

export function settleLine(download: string | undefined, shown: string, choices: string): string | undefined {
  return download === undefined ? undefined : `${JSON.stringify(keyOf(download, shown))}: ${choices}`;
}

/** Gives files that differ only in their author one line to settle them, if that line would touch no other file. */
export function shareSettleLines(unmatched: Unmatched[], files: Found[], download: string): void {
  const alike = new Map<string, { glob: string; entries: Unmatched[] }>();
  for (const entry of unmatched) {
    const key = keyOf(download, entry.path);
    if (!entry.settle || entry.doubt === 'author' || !entry.author) continue;
    const glob = key.includes('/') ? key.replace(/^[^/]*/, '*') : key.replace(/^.*\d_/, '*_');
    const line = JSON.stringify(glob) + entry.settle.slice(JSON.stringify(key).length);
    memo(alike, line, () => ({ glob, entries: [] })).entries.push(entry);
  }
  for (const [line, { glob, entries }] of alike) {
    if (entries.length < ALIKE) continue;
    const [pattern, own] = [globPattern(glob), new Set(entries.map(({ path }) => path))];
    if (files.some(({ shown }) => !own.has(shown) && pattern.test(keyOf(download, shown)))) continue;
    for (const entry of entries) entry.settle = line;
  }
}

export class Matches {
  private readonly download: string;
  private readonly byPath = new Map<string, Match>();
  private readonly globs: [glob: string, pattern: RegExp][];
  private readonly used = new Set<string>();

  constructor(download: string, given: Iterable<[string, Match]>) {
    this.download = download;
    for (const [typed, match] of given) {
      const path = typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
      this.byPath.set(path.startsWith(`${download}/`) ? keyOf(download, path) : path.normalize(), match);
    }
    this.globs = [...this.byPath.keys()].filter((key) => /[*?]/.test(key)).map((key) => [key, globPattern(key)]);
  }

  /** The matches for a file and its folders, merged. A path beats a glob; then the nearest wins, and then the last. */
  of({ shown }: Found): Settled {
    const settled: Settled = {};
    const parts = this.byPath.size > 0 ? keyOf(this.download, shown).split('/') : [];
    const paths = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
    const apply = (key: string, at: number): void => {
      const { author, problem, extension } = this.byPath.get(key) ?? {};
      const below = parts.length - at - 1;
      this.used.add(key);
      if (author) settled.author = author;
      if (problem) Object.assign(settled, { problem, below });
      if (extension && below === 0) settled.extension = extension;
    };
    for (const [at, path] of paths.entries())
      for (const [glob, pattern] of this.globs) if (pattern.test(path)) apply(glob, at);
    for (const [at, path] of paths.entries()) if (this.byPath.has(path)) apply(path, at);
    return settled;
  }

  unused(): string[] {
    return [...this.byPath.keys()].filter((path) => !this.used.has(path));
  }
}
