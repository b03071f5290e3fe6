/** Under which name a platform gives each author their feedback page. A page must never reach someone else. */
import { type Listing, shownAt } from '../sources/walk.ts';
import { memo } from '../storage/memo.ts';
import type { Collection } from './collection.ts';
import type { Layout } from './platforms/platform.ts';
import type { Roster } from './roster/roster.ts';

interface ClassSources {
  collection: Collection;
  listing: Listing;
  layout?: Layout;
  roster?: Roster;
  teams: string[];
}

interface Upload {
  owner: string;
  feedbackName: string;
}

/** The upload that a path lies in. `uploads` is by the path of each one's folder or file. */
function uploadAt(path: string, uploads: Map<string, Upload>): Upload | undefined {
  const parts = path.split('/');
  return parts.map((_, at) => uploads.get(parts.slice(0, at + 1).join('/'))).find(Boolean);
}

export function feedbackNames({ collection, listing, layout, roster, teams }: ClassSources): Map<string, string> {
  const byId = roster?.platform?.gradebook?.feedbackName;
  if (roster && byId) return new Map(roster.students.map(({ id }) => [id, byId(id)]));
  const uploads = new Map<string, Upload>();
  for (const file of listing.files) {
    const { owner, feedbackName, depth = 0 } = layout?.(file) ?? {};
    if (owner && feedbackName) uploads.set(shownAt(file, depth), { owner: owner.id, feedbackName });
  }
  const uploadsOf = new Map<string, Upload[]>();
  const authorsOf = new Map<string, Set<string>>();
  for (const { author, path } of collection.submissions) {
    const upload = uploadAt(path, uploads);
    if (!upload || author === null) continue;
    memo(uploadsOf, author, () => []).push(upload);
    memo(authorsOf, upload.owner, () => new Set()).add(author);
  }
  // The teacher's matches can give one user's files to two authors, or two users' files to one.
  return new Map(
    [...uploadsOf].flatMap(([author, [{ owner, feedbackName }, ...others]]) => {
      const isOneToOne = authorsOf.get(owner)?.size === 1 && others.every((other) => other.owner === owner);
      return isOneToOne && !teams.includes(author) ? [[author, feedbackName]] : [];
    }),
  );
}
