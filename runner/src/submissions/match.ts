/** Decides which problem each of an author's solutions is for, and accounts for every other file. */
import { extname } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import type { Author } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { memo } from '../storage/memo.ts';
import type { Bundle } from './assemble.ts';
import { latestOf } from './attempts.ts';
import type { ProblemIndex } from './names.ts';
import { readSources } from './sources.ts';
import { type Found, type Leftovers, leftOut, nameOf } from './walk.ts';

export interface Matching {
  languages: Languages;
  /** Every problem that a name may refer to. */
  index: ProblemIndex;
  /** The problems that count. */
  inPlay: string[];
  /** Whether every file is for the one problem in play, whatever it is called. */
  forced: boolean;
  /** Whether only the later of two attempts is judged. */
  latestOnly: boolean;
}

export interface Collection extends Leftovers {
  authors: Author[];
  submissions: Submission[];
}

/** Work that may deserve a mark, though it cannot be judged as it is. */
const OTHER_SOURCE =
  /\.(rb|php|pl|hs|scala|lua|pas|ml|fs|dart|jl|r|m|vb|ipynb|jsx|tsx|zip|rar|7z|tar|t?gz|egg|alz|jar)$|\.(c|cpp|py|java|js)\.txt$/i;

export function emptyCollection(): Collection {
  return { authors: [], submissions: [], unmatched: [], ignored: [] };
}

export function submissionOf(
  { language, files, main, shown }: Bundle,
  problem: string,
  author: Author | null,
): Submission {
  const names = { author: author?.id ?? null, authorName: author?.name ?? null };
  return {
    ...names,
    reference: false,
    problem,
    path: shown,
    language: language.id,
    read: () => readSources(files, language, main),
  };
}

function listUnused(files: Found[], author: Author | null, { index }: Matching, into: Collection): void {
  for (const file of files) {
    const [problem, ...others] = index.ofPath(file.parts);
    const isWork = OTHER_SOURCE.test(nameOf(file));
    const extension = extname(nameOf(file));
    const reason = isWork ? `Umpire has no language for ${extension} files` : 'not part of any solution';
    into.unmatched.push(
      leftOut(file, isWork ? 'source' : 'stray', reason, author?.id, others.length === 0 ? problem : undefined),
    );
  }
}

function chooseAttempt(bundles: Bundle[], problem: string, author: Author | null, into: Collection): Bundle[] {
  // One that is named for the problem beats one that merely could be for it.
  const named = bundles.filter(({ problems }) => problems.includes(problem));
  const rivals = named.length > 0 ? named : bundles;
  const chosen = latestOf(rivals);
  for (const bundle of bundles.filter((other) => other !== chosen)) {
    const others = rivals.filter((rival) => rival !== bundle).map(({ shown }) => shown);
    const reason = chosen
      ? `${chosen.shown} is judged in its place`
      : `nothing tells whether this or ${others.join(' or ')} is the later attempt at ${problem}`;
    into.unmatched.push(leftOut(bundle, chosen ? 'superseded' : 'source', reason, author?.id, problem));
  }
  return chosen ? [chosen] : [];
}

export function matchBundles(
  bundles: Bundle[],
  files: Found[],
  author: Author | null,
  matching: Matching,
  into: Collection,
): void {
  const { inPlay, forced, latestOnly } = matching;
  const byProblem = new Map<string, Bundle[]>();
  for (const bundle of bundles) {
    const fits = forced || (bundle.problems.length === 0 && inPlay.length === 1) ? inPlay : bundle.problems;
    const counted = fits.filter((problem) => inPlay.includes(problem));
    if (fits.length === 0)
      into.unmatched.push(leftOut(bundle, 'source', 'its name has no problem’s id or alias', author?.id));
    else if (counted.length === 0)
      into.ignored.push({ path: bundle.shown, reason: `${fits.join(' or ')} does not count` });
    else if (fits.length > 1)
      into.unmatched.push(leftOut(bundle, 'source', `its name fits ${fits.join(' and ')} equally well`, author?.id));
    else memo(byProblem, fits[0], () => []).push(bundle);
  }
  for (const problem of inPlay) {
    const attempts = byProblem.get(problem) ?? [];
    const judged = latestOnly && attempts.length > 1 ? chooseAttempt(attempts, problem, author, into) : attempts;
    into.submissions.push(...judged.map((bundle) => submissionOf(bundle, problem, author)));
  }
  const used = new Set(bundles.flatMap((bundle) => bundle.files));
  listUnused(
    files.filter((file) => !used.has(file)),
    author,
    matching,
    into,
  );
}
