/** Finds where in a download the class starts, and which platform it is from. */

import { basename } from 'node:path';
import { type Found, isZip, type Listing, nameOf } from '../sources/walk.ts';
import { stemOf } from '../storage/files.ts';
import type { Matching } from './collection.ts';
import { placePlainly } from './platforms/plain.ts';
import type { Layout, Platform } from './platforms/platform.ts';
import { PLATFORMS } from './platforms/registry.ts';
import { topLevelNames } from './platforms/top-level-names.ts';
import type { Roster } from './roster/roster.ts';

export interface Recognised {
  listing: Listing;
  platform?: Platform;
  layout?: Layout;
}

/** The name of the one folder that holds all the work, and the listing from inside it. */
function unwrap(listing: Listing, matching: Matching): [string, Listing] | undefined {
  const [only, ...others] = [...topLevelNames(listing, matching)].flatMap(([name, mayHoldWork]) =>
    mayHoldWork ? [name] : [],
  );
  const isInside = ({ parts }: Found): boolean => parts[0] === only && parts.length > 1;
  if (others.length > 0 || !listing.files.some(isInside)) return undefined;
  const lifted = <File extends Found>(file: File): File => {
    if (!isInside(file)) return file;
    // A zip file around the whole class is not one that a student made.
    const isOwnArchive = file.parts.slice(1, -1).some(isZip);
    return { ...file, parts: file.parts.slice(1), archive: isOwnArchive ? file.archive : undefined };
  };
  return [
    only,
    { ...listing, files: listing.files.map(lifted), refused: listing.refused.map(lifted), emptyFolders: [] },
  ];
}

/** Whether the only top-level folder wraps a whole class, and is not the folder of a class's only student. */
function isWrapper(name: string, inside: Listing, matching: Matching): boolean {
  const { index, download = '' } = matching;
  if (index.exactly(name)) return false;
  const stem = isZip(name) ? stemOf(name) : name;
  if (/submissions$/i.test(stem) || stem === stemOf(basename(download)).normalize()) return true;
  const folders = new Set(
    [...inside.files, ...inside.refused].flatMap(({ parts }) => (parts.length > 1 ? [parts[0]] : [])),
  );
  const authors = [...folders].filter(
    (folder) => index.matches(folder).length === 0 && !/^(src|lib|include|tests?|docs?)$/.test(folder),
  );
  return authors.length > 1;
}

/** Who handed in each of the zip files, by its path, as far as that shows before they are opened. */
export function uploadersOf(listing: Listing, matching: Matching): Map<string, string | undefined> {
  const asFolder = (file: Found): Found => (isZip(nameOf(file)) ? { ...file, parts: [...file.parts, '_'] } : file);
  const { listing: inner, layout } = recognise({ ...listing, files: listing.files.map(asFolder) }, matching);
  return new Map(inner.files.map((file) => [file.path, (layout?.(file) ?? placePlainly(file, matching)).owner?.id]));
}

export function recognise(listing: Listing, matching: Matching, roster?: Roster): Recognised {
  for (const platform of PLATFORMS) {
    const layout = platform.recognise(listing, matching, roster?.platform === platform ? roster.sheet : undefined);
    if (layout) return { listing, platform, layout };
  }
  const [name, inside] = unwrap(listing, matching) ?? [];
  if (!name || !inside) return { listing };
  const deeper = recognise(inside, matching, roster);
  return deeper.platform || deeper.listing !== inside || isWrapper(name, inside, matching) ? deeper : { listing };
}
