/** The solutions that `umpire run PATH…` means. */

import { basename, dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import type { Submission } from '../model/submission.ts';
import type { Bundle } from '../sources/bundle.ts';
import { NO_LANGUAGE, programAt } from '../sources/lone-program.ts';
import { type Found, type Listing, leftOut, nameOf, walk } from '../sources/walk.ts';
import { isFolder, isWithin, realPath, shownPath, statOrNothing } from '../storage/files.ts';
import { assemble } from './assemble.ts';
import { readClass } from './class-folder.ts';
import { type Collection, emptyCollection, type Matching, matchBundles, problemOf } from './collection.ts';
import { listLeftovers } from './leftovers.ts';
import { problemSolution } from './single-solution.ts';
import { withSourcesRestored } from './text-suffix.ts';

export interface Places {
  /** The workspace's submissions folder, if it has one. Only a path inside it has an author. */
  classDir?: string;
  reportsDir?: string;
  problems: ProblemName[];
  /** The problems in whose folders the paths lie. */
  owners?: Problem[];
}

function merge(into: Collection, from: Collection): void {
  into.submissions.push(
    ...from.submissions.filter(
      ({ path, language }) => !into.submissions.some((other) => other.path === path && other.language === language),
    ),
  );
  into.authors.push(...from.authors.filter(({ id }) => !into.authors.some((other) => other.id === id)));
  into.unmatched.push(...from.unmatched);
  into.ignored.push(...from.ignored);
}

/** The part of the class that the path names. A file in a solution of several stands for that solution. */
function readInClass(path: string, classDir: string, matching: Matching): Collection {
  const [top] = relative(classDir, path).split('/');
  const listing = walk(classDir, shownPath(classDir), { only: top || undefined });
  const all = readClass(listing, matching);
  const absolute = ({ path: shown }: { path: string }): string => resolve(shown);
  const isNamed = (entry: { path: string }): boolean => isWithin(absolute(entry), path);
  const submissions = all.submissions.filter(
    (entry) => isNamed(entry) || (isWithin(path, absolute(entry)) && (isFolder(path) || entry.files.includes(path))),
  );
  const authors = all.authors.filter(({ id }) => path === classDir || submissions.some(({ author }) => author === id));
  return { authors, submissions, unmatched: all.unmatched.filter(isNamed), ignored: all.ignored.filter(isNamed) };
}

/** The problems named by the shortest end of the path that names any. */
function nearestProblems(path: string, { index }: Matching): string[] {
  const names = relative(dirname(process.cwd()), path)
    .split('/')
    .filter((name) => name !== '..');
  const parts = isFolder(path) ? [...names, '_'] : names;
  const tails = parts.map((_, at) => parts.slice(-1 - at));
  return tails.map((tail) => index.ofPath(tail)).find((problems) => problems.length > 0) ?? [];
}

function readFolder(path: string, listing: Listing, matching: Matching): Collection {
  const { index, languages } = matching;
  const files = withSourcesRestored(listing.files, languages, (file) => problemOf(file, matching));
  const sources = files.filter((file) => languages.ofFile(nameOf(file)));
  const problems = nearestProblems(path, matching);
  const isOneSolution =
    index.matches(basename(path)).length > 0 &&
    sources.every(({ parts }) => index.ofPath(parts).every((id) => problems.includes(id)));
  const topNames = new Set(sources.map(({ parts }) => parts[0]));
  // With `latestOnly` the folder is one student's upload, so it is never read as a class.
  if (!isOneSolution && !matching.latestOnly && topNames.size > 1 && sources.every(({ parts }) => parts.length > 1))
    return readClass(listing, matching);

  const collection = {
    ...emptyCollection(),
    ignored: listing.ignored,
    unmatched: listing.refused.map((file) => leftOut(file, 'source', file.reason)),
  };
  const inherit = (bundle: Bundle): Bundle => (bundle.problems.length > 0 ? bundle : { ...bundle, problems });
  const bundles = isOneSolution
    ? assemble(files, matching, { problems, shown: shownPath(path) })
    : assemble(files, matching).map(inherit);
  const { left, lacking } = matchBundles(bundles, files, null, matching, collection);
  listLeftovers(left, files, lacking, undefined, matching, collection);
  return collection;
}

function readFile(path: string, matching: Matching): Collection {
  const { languages } = matching;
  if (!languages.ofFile(path)) throw new InputError(`${shownPath(path)}: ${NO_LANGUAGE}`);
  const collection = emptyCollection();
  matchBundles(
    [{ ...programAt(path, languages), problems: nearestProblems(path, matching) }],
    [],
    null,
    matching,
    collection,
  );
  return collection;
}

/** The problem's own solutions that a path holds, or is a part of. They are for that problem. */
function problemSolutionsAt(path: string, problem: Problem, { forced, inPlay, languages }: Matching): Submission[] {
  const id = forced ? inPlay[0] : problem.id;
  return problem.solutions
    .filter((own) => isWithin(join(problem.dir, own.path), path) || isWithin(path, join(problem.dir, own.path)))
    .map((own) => problemSolution(problem, own.path, languages))
    .map((own) => ({ ...own, problem: id, reference: own.reference && id === problem.id }));
}

function readPath(
  typed: string,
  { classDir, reportsDir, problems, owners = [] }: Places,
  matching: Matching,
): Collection {
  const path = resolve(typed);
  const stats = statOrNothing(path);
  if (!stats) throw new InputError(`${typed}: no such file or folder`);
  if (!stats.isFile() && !stats.isDirectory()) throw new InputError(`${typed}: not an ordinary file`);
  const owner = owners.find(({ dir }) => isWithin(path, dir));
  const own = owner ? problemSolutionsAt(path, owner, matching) : [];
  if (own.length > 0 || path === owner?.dir)
    return { ...emptyCollection(), submissions: own.filter(({ problem }) => matching.inPlay.includes(problem)) };
  if (classDir && isWithin(path, classDir)) {
    const part = readInClass(path, classDir, matching);
    const isPassedOver = part.unmatched.every(({ kind, doubt }) => kind !== 'source' || doubt === 'entry');
    if (part.submissions.length > 0 || !isPassedOver || stats.isDirectory()) return part;
  }
  if (!stats.isDirectory()) return readFile(path, matching);
  const listing = walk(realPath(path), shownPath(path));
  // A whole repository may be named, with its settings, problems and reports in it.
  const isWork = ({ shown }: Found): boolean =>
    !/(^|\/)umpire\.ya?ml$/.test(shown) &&
    ![...problems.map(({ dir }) => dir), ...(reportsDir ? [reportsDir] : [])].some(
      (dir) => dir !== path && isWithin(resolve(shown), dir),
    );
  return readFolder(path, { ...listing, files: listing.files.filter(isWork) }, matching);
}

export function readPaths(paths: string[], places: Places, matching: Matching): Collection {
  const collection = emptyCollection();
  for (const path of paths) merge(collection, readPath(path, places, matching));
  return collection;
}
