/** A class as plain folders: `<author>/…`, `<problem>/<author>…`, or files called `<author>-<problem>`. */

import type { Author } from '../model/report.ts';
import { naturalOrder } from '../model/units.ts';
import { memo } from '../storage/memo.ts';
import { assemble } from './assemble.ts';
import { type Collection, emptyCollection, type Matching, matchBundles } from './match.ts';
import { stemOf } from './names.ts';
import { type Found, type Listing, leftOut, nameOf } from './walk.ts';

/** A file with its author, and with its parts from that author's own folder down. */
interface Placed {
  author: Author | null;
  parts: string[];
  problem?: string;
}

/** What is left of a name once the problem is cut from its start or its end. */
function withoutProblem(stem: string, isProblem: (name: string) => boolean): string {
  if (isProblem(stem)) return '';
  const cuts = Array.from(stem.matchAll(/[-_ .]+/g), ({ 0: gap, index: at }) => [
    stem.slice(0, at),
    stem.slice(at + gap.length),
  ]);
  const rests = cuts.flatMap(([head, tail]) => [
    ...(isProblem(tail) ? [head] : []),
    ...(isProblem(head) ? [tail] : []),
  ]);
  return rests.sort((a, b) => a.length - b.length)[0] ?? stem;
}

function place({ parts }: Found, matching: Matching, isFolder = false): Placed {
  const [top, second, ...rest] = parts;
  const by = (name: string): Author | null => (name ? { id: name, name } : null);
  const isSource = (name: string): boolean => matching.languages.ofFile(name) !== undefined;
  if (second === undefined) {
    if (isFolder) return { author: by(top), parts };
    const author = isSource(top)
      ? withoutProblem(stemOf(top), (name) => matching.index.exactly(name) !== undefined)
      : '';
    return { author: by(author), parts };
  }
  const problem = matching.index.exactly(top);
  if (!problem) return { author: by(top), parts: [second, ...rest] };
  if (rest.length > 0) return { author: by(second), parts: [top, ...rest], problem };
  const author = isSource(second)
    ? withoutProblem(stemOf(second), (name) => matching.index.exactly(name) === problem)
    : '';
  return { author: by(author), parts: [second], problem };
}

export function readClass(listing: Listing, matching: Matching): Collection {
  const collection: Collection = { ...emptyCollection(), ignored: [...listing.ignored] };
  const byAuthor = new Map<string | undefined, { author: Author | null; files: Found[] }>();
  const filesOf = (author: Author | null): Found[] => memo(byAuthor, author?.id, () => ({ author, files: [] })).files;
  for (const file of listing.files) {
    const { author, ...placed } = place(file, matching);
    if (!author && /^readme(\.\w+)?$/i.test(nameOf(file)))
      collection.ignored.push({ path: file.shown, reason: 'a note' });
    else filesOf(author).push({ ...file, ...placed });
  }
  for (const name of listing.emptyFolders.filter((folder) => !matching.index.exactly(folder)))
    filesOf({ id: name, name });
  for (const file of listing.refused) {
    const { author } = place(file, matching, file.parts.length === 1 && stemOf(nameOf(file)) === nameOf(file));
    filesOf(author);
    collection.unmatched.push(leftOut(file, 'source', file.reason, author?.id));
  }

  for (const { author, files } of [...byAuthor.values()].sort((a, b) =>
    naturalOrder(a.author?.id ?? '', b.author?.id ?? ''),
  )) {
    const bundles = assemble(files, matching.index, matching.languages);
    const nameless = !author && matching.latestOnly;
    if (author) collection.authors.push(author);
    if (nameless)
      collection.unmatched.push(
        ...bundles.map((bundle) => leftOut(bundle, 'source', 'neither its name nor its folder gives an author')),
      );
    const unused = files.filter((file) => !nameless || !bundles.some((bundle) => bundle.files.includes(file)));
    matchBundles(nameless ? [] : bundles, unused, author, matching, collection);
  }
  return collection;
}
