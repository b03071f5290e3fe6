/** Decides which problem each of an author's solutions is for, and which solution counts for each problem. */

import type { Languages } from '../languages/languages.ts';
import type { Author, Doubt, Unmatched } from '../model/report.ts';
import type { Submission } from '../model/submission.ts';
import { type Bundle, filesOf, withData } from '../sources/bundle.ts';
import { type Choice, chooseEntry, isIncidental, rulesOut } from '../sources/entry.ts';
import { isSourceOf, readSources } from '../sources/read.ts';
import { type Found, type Leftovers, leftOut, nameOf } from '../sources/walk.ts';
import { memo } from '../storage/memo.ts';
import type { ProblemIndex } from './names.ts';
import { IGNORE, settleLine } from './teacher-matches.ts';

export interface Matching {
  languages: Languages;
  /** Every problem that a name may refer to. */
  index: ProblemIndex;
  /** The problems that count. */
  inPlay: string[];
  /** Whether every file is for the one problem that counts, whatever the file is called. */
  forced: boolean;
  /** Whether only the later of two attempts is judged. */
  latestOnly: boolean;
  /** The class's folder or zip file as reports show it, where grading.yaml can settle what is in doubt. */
  download?: string;
}

export interface Collection extends Leftovers {
  authors: Author[];
  submissions: Submission[];
  /** The authors whose solutions are all named for problems that do not count. */
  misnamed?: Author[];
}

export function emptyCollection(): Collection {
  return { authors: [], submissions: [], unmatched: [], ignored: [] };
}

/** A folder with several sources goes by the folder's name. */
function shownOf({ main, folder, language, evidence }: Bundle): string {
  const isOther = (file: Found): boolean =>
    file !== main && file.shown.startsWith(`${folder}/`) && isSourceOf(language, nameOf(file));
  return folder !== undefined && evidence.files.some(isOther) ? folder : main.shown;
}

export function submissionOf(
  bundle: Bundle,
  problem: string,
  author: Author | null,
  path = shownOf(bundle),
): Submission {
  const { language, main, needs, spare, data } = bundle;
  // Only these fields are kept, because the bundle's evidence holds the text of every file in memory.
  const contents = { language, main, needs, spare, data };
  return {
    author: author?.id ?? null,
    authorName: author?.name ?? null,
    reference: false,
    problem,
    path,
    entry: main.shown.startsWith(`${path}/`) ? main.shown.slice(path.length + 1) : nameOf(main),
    language: language.id,
    late: filesOf(contents).some(({ late }) => late) || main.late,
    attempt: main.attempt,
    files: filesOf(contents).map((file) => file.path),
    read: readSources.bind(undefined, contents),
  };
}

/** Work that cannot be judged until the teacher says which of these problems it is for, if any. */
export function inDoubt(
  file: Pick<Found, 'shown'>,
  doubt: Doubt,
  reason: string,
  choices: string[],
  { download }: Matching,
  author?: string,
  problem?: string,
): Unmatched {
  const settle = settleLine(download, file.shown, [...choices, IGNORE].join(' | '));
  return { ...leftOut(file, 'source', reason, author, problem), doubt, settle };
}

/** The one problem that a file's place or name points to. */
export function problemOf(file: Found, { index, forced, inPlay }: Matching): string | undefined {
  const [problem, ...others] = forced ? inPlay : file.problem ? [file.problem] : index.ofPath(file.parts);
  return others.length === 0 ? problem : undefined;
}

/** A folder is one solution, so its entry is chosen first. `run` judges it in each language that it has. */
function chooseInFolders(bundles: Bundle[], author: Author | null, { latestOnly }: Matching): Choice[] {
  const groups = new Map<unknown, Bundle[]>();
  for (const bundle of bundles) {
    const { folder, main, language, isLibrary } = bundle;
    const isAlone = folder === undefined && !(isLibrary && author);
    memo(groups, isAlone ? bundle : `${folder} ${latestOnly ? main.attempt : language.id}`, () => []).push(bundle);
  }
  return [...groups.values()].map((group) => chooseEntry(group, ({ isNamed }) => isNamed));
}

/** Chooses among an author's attempts at a problem. `grade` takes one, and `run` takes all that could be a solution. */
function chooseAmong(choices: Choice[], problem: string, author: Author | null, { latestOnly }: Matching): Choice[] {
  const all = choices.flatMap(({ best }) => best);
  const isFor = ({ problems }: Bundle): boolean => problems.includes(problem);
  if (latestOnly) {
    const { best, rivals } = chooseEntry(all, isFor);
    const own = choices.filter((choice) => choice.best.some((bundle) => best.includes(bundle)));
    const inFolder = own.flatMap((choice) => choice.best);
    return [{ best: inFolder, rivals: [...rivals, ...own.flatMap((choice) => choice.rivals)] }];
  }
  const isPassedOver = (bundle: Bundle): boolean =>
    all.some((other) => {
      if (other.folder !== undefined && other.folder === bundle.folder)
        return rulesOut(other, bundle, (one) => one.isNamed);
      const isPlain = author !== null || (other.isNamed && (!bundle.fits || bundle.isSecondary));
      return other !== bundle && isPlain && rulesOut(other, bundle, isFor);
    });
  return choices.filter(({ best }) => !best.every(isPassedOver)).map(({ best }) => ({ best, rivals: [] }));
}

/** Adds an author's solution to one problem, or the doubts about it, and returns the files that were used. */
function addProblem(
  bundles: Bundle[],
  nameless: Bundle[],
  problem: string,
  author: Author | null,
  matching: Matching,
  into: Collection,
): Found[] {
  const choices = chooseAmong(chooseInFolders(bundles, author, matching), problem, author, matching);
  const namesOf = (some: Bundle[]): string =>
    some
      .slice(0, 3)
      .map(({ main }) => main.shown)
      .join(' or ');
  const doubtsAbout = (all: Bundle[]): Unmatched[] =>
    all.map((bundle) => {
      const reason = `nothing tells whether this or ${namesOf(all.slice(0, 4).filter((other) => other !== bundle))} is the solution to ${problem}`;
      return inDoubt(bundle.main, 'entry', reason, [problem], matching, author?.id, problem);
    });
  const taken = choices.flatMap(({ best, rivals }) => {
    if (best.length > 1) {
      into.unmatched.push(...doubtsAbout(best));
      return best.map(({ main }) => main);
    }
    const bundle = withData(best[0]);
    // The problem's folder may hold only an editor's sample, and the work lie outside it.
    const outside = matching.latestOnly && !bundle.fits ? nameless.filter(({ fits }) => fits) : [];
    const all = [best[0], ...rivals, ...outside];
    // Those outside are listed already, as open for every problem.
    const doubts = all.length > 1 ? doubtsAbout(all).slice(0, 1 + rivals.length) : undefined;
    into.submissions.push({ ...submissionOf(bundle, problem, author), doubts });
    return filesOf(bundle);
  });
  const reason = `${namesOf(choices.flatMap(({ best }) => best))} is judged in its place`;
  const isInTime = taken.some(({ isTooLate }) => !isTooLate);
  for (const { main } of bundles.filter((bundle) => !taken.includes(bundle.main))) {
    const why = main.isTooLate && isInTime ? `it came after the last day for late work, so ${reason}` : reason;
    into.unmatched.push(leftOut(main, 'superseded', why, author?.id, problem));
  }
  return taken;
}

/**
 * Matches an author's bundles to problems. Returns the files that are left over, the problems without a solution, and
 * whether all the bundles are for problems that do not count.
 */
export function matchBundles(
  bundles: Bundle[],
  files: Found[],
  author: Author | null,
  matching: Matching,
  into: Collection,
): { left: Found[]; lacking: string[]; isMisnamed: boolean } {
  const { inPlay, forced } = matching;
  const byProblem = new Map<string, Bundle[]>();
  const nameless: Bundle[] = [];
  const ignoredBefore = into.ignored.length;
  for (const bundle of bundles) {
    const fits = forced || (bundle.problems.length === 0 && inPlay.length === 1) ? inPlay : bundle.problems;
    const doubt = (reason: string): Unmatched => inDoubt(bundle.main, 'problem', reason, fits, matching, author?.id);
    if (fits.length === 0) nameless.push(bundle);
    else if (!fits.some((problem) => inPlay.includes(problem)))
      into.ignored.push({ path: bundle.main.shown, reason: `${fits.join(' or ')} does not count` });
    else if (fits.length > 1) into.unmatched.push(doubt(`its name fits ${fits.join(' and ')} equally well`));
    else memo(byProblem, fits[0], () => []).push(bundle);
  }
  const isMisnamed = bundles.length > 0 && into.ignored.length - ignoredBefore === bundles.length;
  const taken = inPlay.flatMap((problem) => {
    const own = byProblem.get(problem);
    return own ? addProblem(own, nameless, problem, author, matching, into) : [];
  });
  const lacking = inPlay.filter((problem) => !byProblem.has(problem));
  const isExpected = author !== null || matching.latestOnly;
  for (const bundle of nameless.filter(({ main }) => !taken.includes(main))) {
    const { main } = bundle;
    const reason = 'its name has no problem’s id or alias';
    if ((isExpected && lacking.length === 0) || isIncidental(bundle, bundles))
      into.unmatched.push(leftOut(main, 'stray', reason, author?.id));
    else into.unmatched.push(inDoubt(main, 'problem', reason, inPlay, matching, author?.id));
  }
  const used = new Set([...taken, ...bundles.flatMap(({ needs }) => needs.map(({ file }) => file))]);
  return { left: files.filter((file) => !used.has(file)), lacking: isExpected ? lacking : [], isMisnamed };
}
