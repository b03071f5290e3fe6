/** The teacher's word on whose a file is and what it is for. */
import { relative } from 'node:path';
import type { Found } from './walk.ts';

export const IGNORE = 'ignore';

export interface Match {
  author?: string;
  /** A problem's id, or `IGNORE`. */
  problem?: string;
}

export interface Settled extends Match {
  /** How many of the path's last parts lie below the folder that was given the problem. */
  below?: number;
}

/** Paths are taken from inside the download, so that they hold for the next download too. */
function keyOf(download: string, shown: string): string {
  return (shown.startsWith(`${download}/`) ? shown.slice(download.length + 1) : relative(download, shown)).normalize();
}

export function settleLine(download: string | undefined, shown: string, choices: string): string | undefined {
  return download === undefined ? undefined : `${JSON.stringify(keyOf(download, shown))}: ${choices}`;
}

export class Matches {
  private readonly download: string;
  private readonly byPath = new Map<string, Match>();
  private readonly used = new Set<string>();

  constructor(download: string, given: Iterable<[string, Match]>) {
    this.download = download;
    for (const [typed, match] of given) {
      const path = typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
      this.byPath.set(path.startsWith(`${download}/`) ? keyOf(download, path) : path.normalize(), match);
    }
  }

  /** What is said of the file and of the folders that it is in; the nearest wins. */
  of({ shown }: Found): Settled {
    const settled: Settled = {};
    const parts = this.byPath.size > 0 ? keyOf(this.download, shown).split('/') : [];
    for (let depth = 1; depth <= parts.length; depth++) {
      const path = parts.slice(0, depth).join('/');
      const match = this.byPath.get(path);
      if (match) this.used.add(path);
      if (match?.author) settled.author = match.author;
      if (match?.problem) Object.assign(settled, { problem: match.problem, below: parts.length - depth });
    }
    return settled;
  }

  unused(): string[] {
    return [...this.byPath.keys()].filter((path) => !this.used.has(path));
  }
}
