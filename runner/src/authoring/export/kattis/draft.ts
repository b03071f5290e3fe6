/** A Kattis package, gathered before any of it is written. */
import type { PreparedProblem } from '../../../model/prepared.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Services } from '../../../programs/services.ts';
import type { Handout } from '../handout.ts';

export interface PackageDraft extends Handout {
  services: Services;
  problem: Problem;
  prepared: PreparedProblem;
  /** By their paths, the files that are links to others of the package. */
  links: Map<string, string>;
  /** What the format cannot say. Nothing is written if there is any. */
  refusals: string[];
}

/** Only the dialect that followed the legacy one has multi-pass problems. */
export function isModern({ problem }: PackageDraft): boolean {
  return problem.passes !== undefined;
}

/** The format allows few characters in the name of a file or a folder. */
export function safeName(name: string): string {
  return name
    .replace(/[^\w.-]+/g, '_')
    .replace(/^[.-]/, '_')
    .slice(0, 100);
}

export function isSafePath(path: string): boolean {
  return path.split('/').every((name) => /^\w[\w.-]{0,254}$/.test(name));
}

/** Flags are one line of text, which is split at white space. */
export function canBeFlags(words: string[]): boolean {
  return words.every((word) => /^\S+$/.test(word));
}
