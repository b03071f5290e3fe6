/** The names at the top of a download, by which platforms are told apart. */

import { isZip, type Listing } from '../../sources/walk.ts';
import type { Matching } from '../collection.ts';

/** Each top-level name, with whether it may hold a student's work. A roster or a note does not. */
export function topLevelNames(
  { files, refused, emptyFolders }: Listing,
  { languages }: Matching,
): Map<string, boolean> {
  const topLevel = new Map(emptyFolders.map((name) => [name, true]));
  for (const { parts } of [...files, ...refused]) {
    const [top] = parts;
    if (top) topLevel.set(top, parts.length > 1 || isZip(top) || languages.ofFile(top) !== undefined);
  }
  return topLevel;
}

/** Parses each top-level name. Returns undefined if `parse` refuses more names that may hold work than it accepts. */
export function parseTopLevelNames<T>(
  listing: Listing,
  matching: Matching,
  parse: (name: string) => T | undefined,
): Map<string, T> | undefined {
  const parsed = new Map<string, T>();
  let others = 0;
  for (const [name, mayHoldWork] of topLevelNames(listing, matching)) {
    const value = parse(name);
    if (value) parsed.set(name, value);
    else if (mayHoldWork) others++;
  }
  return parsed.size > 0 && parsed.size >= others ? parsed : undefined;
}

/**
 * For names of the form `<assignment><separator><user>`, where either half may hold the separator too: the users that
 * a name may mean, by cutting off words that all the names start with. The shortest comes first.
 */
export function usersAfterPrefix(names: string[], separator: string): (name: string) => string[] {
  const all = names.map((name) => name.split(separator));
  let shared = 0;
  while (all.every((words) => shared < words.length - 1 && words[shared] === all[0][shared]) && all.length > 0)
    shared++;
  return (name) =>
    Array.from({ length: shared }, (_, at) =>
      name
        .split(separator)
        .slice(shared - at)
        .join(separator),
    );
}
