/** Turns all that one author handed in into submissions. */

import type { Author, Unmatched } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { isAnySource } from '../sources/read.ts';
import { type Found, leftOut, nameOf, type Refused, shownAt } from '../sources/walk.ts';
import { memo } from '../storage/memo.ts';
import { assemble } from './assemble.ts';
import { type Collection, emptyCollection, inDoubt, type Matching, matchBundles, problemOf } from './collection.ts';
import { listLeftovers } from './leftovers.ts';
import { settleLine } from './teacher-matches.ts';
import { withSourcesRestored } from './text-suffix.ts';

/** Sources are limited, because the time to find which imports which grows with the square of their number. */
const MAX_SOURCES = 2000;

export interface Work {
  author: Author | null;
  files: Found[];
  refused: Refused[];
  /** Uploads whose names fit several problems. */
  ties: { shown: string; problems: string[] }[];
}

function listNameless(files: Found[], matching: Matching, into: Collection): void {
  for (const file of files) {
    const settle = settleLine(matching.download, file.shown, '{ author: ID } | ignore');
    into.unmatched.push({
      ...leftOut(file, 'source', 'neither its name nor its folder gives an author'),
      doubt: 'author',
      settle,
    });
  }
}

/** Dates tell attempts apart only if they all come from one clock. */
function withComparableDates(files: Found[]): Found[] {
  return files.some(({ modifiedMs }) => modifiedMs === 0) ? files.map((file) => ({ ...file, modifiedMs: 0 })) : files;
}

/** Why a solution's mark could be the wrong one, though the solution itself can be judged. */
function doubtAbout(
  { path, problem, doubts = [] }: Submission,
  work: Work,
  unmatched: Unmatched[],
  matching: Matching,
): string | undefined {
  const fileAt = (shown: string): Found | undefined =>
    [...work.files, ...work.refused].find((file) => `${file.shown}/`.startsWith(`${shown}/`));
  const attemptAt = (shown: string): number => fileAt(shown)?.attempt ?? 0;
  const wouldCount = (shown: string): boolean => {
    const [other, own] = [fileAt(shown), fileAt(path)];
    return other && other.isTooLate !== own?.isTooLate ? !other.isTooLate : attemptAt(shown) > attemptAt(path);
  };
  // An accepted solution settles its own doubts, but not if it came too late to earn anything.
  const others = fileAt(path)?.isTooLate ? [...unmatched, ...doubts] : unmatched;
  const later = work.files[0].attempt
    ? others.find(
        (entry) => entry.kind === 'source' && (entry.problem ?? problem) === problem && wouldCount(entry.path),
      )
    : undefined;
  if (later)
    return `${later.path} was handed in ${attemptAt(later.path) > attemptAt(path) ? 'later' : 'in time'}, and may take its place`;
  const lost = work.refused.find(
    (file) =>
      file.damaged &&
      (problemOf(file, matching) ?? problem) === problem &&
      (file.attempt ?? 0) === attemptAt(path) &&
      isAnySource(nameOf(file), matching.languages),
  );
  return lost && `${lost.shown} cannot be read, and may be part of it`;
}

export function addWork(work: Work, matching: Matching, into: Collection): void {
  const { languages, latestOnly, inPlay } = matching;
  const { author } = work;
  const own = emptyCollection();
  for (const file of work.refused) {
    const problem = problemOf(file, matching);
    if (problem && !inPlay.includes(problem))
      own.ignored.push({ path: file.shown, reason: `${problem} does not count` });
    else own.unmatched.push(inDoubt(file, 'unreadable', file.reason, [], matching, author?.id, problem));
  }
  for (const tie of new Map(work.ties.map((item) => [item.shown, item])).values()) {
    const reason = `its number may mark a resubmission, so it fits ${tie.problems.join(' and ')} equally well`;
    own.unmatched.push(inDoubt(tie, 'problem', reason, tie.problems, matching, author?.id));
  }

  const files = withSourcesRestored(withComparableDates(work.files), languages, (file) => problemOf(file, matching));
  const sources = new Set(files.filter((file) => languages.ofFile(nameOf(file))));
  if (!author && latestOnly) {
    listNameless([...sources], matching, own);
    const others = files.filter((file) => !sources.has(file));
    listLeftovers(others, others, [], undefined, matching, own);
  } else if (sources.size > MAX_SOURCES) {
    const reason = `it has ${sources.size} source files, and one author may hand in at most ${MAX_SOURCES}`;
    const shown = shownAt(files[0], 0);
    own.unmatched.push({ ...leftOut({ shown }, 'source', reason, author?.id), doubt: 'entry' });
  } else {
    const attempts = new Map<number | undefined, Found[]>();
    for (const file of files) memo(attempts, file.attempt, () => []).push(file);
    const bundles = [...attempts.values()].flatMap((attempt) => assemble(attempt, matching));
    const { left, lacking, isMisnamed } = matchBundles(bundles, files, author, matching, own);
    if (author && isMisnamed) into.misnamed = [...(into.misnamed ?? []), author];
    listLeftovers(left, files, lacking, author?.id, matching, own);
  }

  if (author) into.authors.push(author);
  for (const entry of own.unmatched) into.unmatched.push(entry);
  for (const entry of own.ignored) into.ignored.push(entry);
  for (const submission of own.submissions) {
    const doubt = doubtAbout(submission, work, own.unmatched, matching);
    if (doubt)
      into.unmatched.push({
        ...leftOut({ shown: submission.path }, 'source', doubt, author?.id, submission.problem),
        doubt: 'unreadable',
      });
    else into.submissions.push(submission);
  }
}
