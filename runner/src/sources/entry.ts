/** The one place that decides which of several files is an author's solution to a problem. */

import { stemOf } from '../storage/files.ts';
import { type Bundle, filesOf, isCalled, uses } from './bundle.ts';
import { nameOf } from './walk.ts';

/** Files that were copied or cloned together differ by less, and zip files keep time no finer. */
const DISTINCT_MS = 2000;
/** More files than this are no attempts at one problem, and comparing each pair would be slow. */
const MAX_ATTEMPTS = 200;
/** What browsers and learning platforms add to the name of a file that they already have. */
const COPY_NUMBER = /^(.*?)(?: ?\((\d{1,3})\)|-(\d{1,2})|[-_ ]v(\d{1,2}))$/i;
const VERSION_WORDS = /final|new|fixed|updated|revised|latest|copy|v?\d+|[-_ .()]/g;
const USUAL_NAME = /^(main|__main__|solution|index|program|app)$/i;
/** What the program says that an editor puts in a new project. */
const GREETING = /hello|welcome|\bhi\b/i;

export interface Choice {
  /** One, or several between which nothing decides. */
  best: Bundle[];
  /** Those that lost to the one best on evidence that could mislead, such as its being called `main`. */
  rivals: Bundle[];
}

/** Whether a bundle is named for the problem, in the sense that counts at this step. */
type IsNamed = (bundle: Bundle) => boolean;
type Preference = (left: Bundle[]) => Bundle[];

const stemIn = ({ main }: Bundle): string => stemOf(nameOf(main));

const isBlank = ({ main, evidence }: Bundle): boolean => !/\S/.test(evidence.text(main));

function where(prefers: (bundle: Bundle, left: Bundle[]) => boolean | undefined): Preference {
  return (left) => left.filter((bundle) => prefers(bundle, left));
}

function highest(rank: (bundle: Bundle, left: Bundle[]) => number, margin = 1): Preference {
  return (left) => {
    const ranks = left.map((bundle) => rank(bundle, left));
    const top = Math.max(...ranks);
    return left.filter((_, at) => top - ranks[at] < margin);
  };
}

function copyOf(bundle: Bundle, all: Bundle[]): { base: string; number: number } {
  const stem = stemIn(bundle);
  const [, base = stem, ...numbers] = COPY_NUMBER.exec(stem) ?? [];
  const isOriginal = all.some((other) => COPY_NUMBER.exec(stemIn(other))?.[1] === stem);
  return isOriginal ? { base: stem, number: 0 } : { base, number: Number(numbers.find(Boolean) ?? 0) };
}

function areCopies(all: Bundle[]): boolean {
  // Without an `ex.py`, the files `ex-1.py` and `ex-2.py` may be two exercises.
  if (all.every((bundle) => !bundle.isNamed && /-\d+$/.test(stemIn(bundle)))) return false;
  return all.every((bundle) => copyOf(bundle, all).base === copyOf(all[0], all).base);
}

/** `sum.py`, `sum.c` and `sum_final.py` are attempts at one thing, and `sum_generator.py` is not. */
function areVersions(all: Bundle[]): boolean {
  // Two folders may be two attempts, but a folder's name says nothing about the files in it.
  if (all.every(({ folder, isNamed }) => folder !== undefined && folder === all[0].folder && !isNamed)) return false;
  const bare = (bundle: Bundle): string =>
    (bundle.isNamed || !bundle.folder ? stemIn(bundle) : bundle.problems.join())
      .toLowerCase()
      .replace(VERSION_WORDS, '');
  return all.every((bundle) => bundle.problems.length > 0 && bare(bundle) === bare(all[0]));
}

function areIdentical(all: Bundle[]): boolean {
  const textOf = ({ needs, evidence, language }: Bundle): string =>
    [language.id, ...needs.map(({ file }) => evidence.text(file))].join('\0');
  return all.every((bundle) => bundle.evidence.text(bundle.main) !== '' && textOf(bundle) === textOf(all[0]));
}

/** The files of a library are all built. So they are where none seems to start, and the compiler then has the last word. */
function areBuiltTogether([first, ...others]: Bundle[]): boolean {
  const isLinked = first.language.conventions.declares !== undefined;
  // One file is loaded under the reference's name, so it matters which.
  if (!isLinked && first.wanted?.named?.length === 1) return false;
  const isPart = ({ main, starts }: Bundle): boolean => (first.isLibrary || !starts) && filesOf(first).includes(main);
  return (first.isLibrary || (isLinked && !first.starts)) && others.every(isPart);
}

const latest = highest((bundle) => Math.max(...filesOf(bundle).map(({ modifiedMs }) => modifiedMs)), DISTINCT_MS);
const lastCopy: Preference = (left) => (areCopies(left) ? highest((one) => copyOf(one, left).number)(left) : left);

/** What the teacher and the platform say, which no file can outweigh. */
const RULINGS: Preference[] = [
  where(({ main }) => !main.isTooLate),
  highest(({ main }) => main.attempt ?? 0),
  where(({ main }) => main.chosen),
  where(({ main }) => main.pinned),
];

function narrowed(all: Bundle[], preferences: Preference[]): Bundle[] {
  return preferences.reduce((left, prefer) => {
    const kept = left.length > 1 ? prefer(left) : left;
    return kept.length > 0 ? kept : left;
  }, all);
}

/** A `test.py` or `temp.py` may be the real work, unless it is a test or a draft of this very file. */
function isMadeFrom(second: Bundle, first: Bundle): boolean {
  return uses(second, first) || stemIn(second).toLowerCase().includes(stemIn(first).toLowerCase());
}

/** A problem may have no input, so a `main.py` that reads none may be its solution. */
function isOwnMain(bundle: Bundle): boolean {
  return bundle.starts && USUAL_NAME.test(stemIn(bundle)) && !GREETING.test(bundle.evidence.text(bundle.main));
}

/** A script that tries out the module which cases call into. */
function isDemonstration(bundle: Bundle, all: Bundle[]): boolean {
  const definesNothing = !/\b(def|class|function)\b|=>/.test(bundle.evidence.code(bundle.main));
  return definesNothing || (USUAL_NAME.test(stemIn(bundle)) && all.some((other) => uses(bundle, other)));
}

/** Whether the second file is plainly no solution, or not the one that was meant, beside the first. */
export function rulesOut(first: Bundle, second: Bundle, isNamed: IsNamed): boolean {
  if (second.fits && !first.fits) return false;
  if (second.isSecondary !== first.isSecondary && second.fits === first.fits)
    return second.isSecondary && (isNamed(first) || isMadeFrom(second, first));
  if (isNamed(second)) return second.isSecondary && !first.isSecondary;
  return (
    (first.fits && !second.fits && !isOwnMain(second)) || (isNamed(first) && (isCalled(first) || !uses(second, first)))
  );
}

function isLaterAttempt(first: Bundle, second: Bundle, isNamed: IsNamed): boolean {
  const pair = [first, second];
  const isComparable = isNamed(first) === isNamed(second) && first.isSecondary === second.isSecondary;
  if (!isComparable || (isBlank(first) && !isBlank(second))) return false;
  const [later, tied] = narrowed(pair, areVersions(pair) ? [lastCopy, latest] : [lastCopy]);
  return later === first && !tied;
}

/** Those that a later attempt replaces. */
function outdatedAmong(all: Bundle[], isNamed: IsNamed): Set<Bundle> {
  if (all.length > MAX_ATTEMPTS) return new Set();
  return new Set(
    all.filter((bundle) => all.some((other) => other !== bundle && isLaterAttempt(other, bundle, isNamed))),
  );
}

/** Whether a file that is named for no problem is an editor's sample or a test, beside files that are named for theirs. */
export function isIncidental(bundle: Bundle, all: Bundle[]): boolean {
  const named = all.filter(({ problems }) => problems.length > 0);
  if (bundle.isSecondary && named.some((other) => uses(bundle, other))) return true;
  return !bundle.fits && USUAL_NAME.test(stemIn(bundle)) && named.some(({ fits }) => fits);
}

export function chooseEntry(all: Bundle[], isNamed: IsNamed): Choice {
  const open = narrowed(all, RULINGS);
  const outdated = outdatedAmong(open, isNamed);
  const best = narrowed(open, [
    // A later attempt counts even if it is unfinished.
    where((bundle) => !outdated.has(bundle)),
    where(({ fits }) => fits),
    where(({ starts }) => starts),
    where(({ isSecondary }) => !isSecondary),
    where(isNamed),
    (left) => (areIdentical(left) || areBuiltTogether(left) ? left.slice(0, 1) : left),
    where((bundle, left) => isCalled(bundle) && !isDemonstration(bundle, left)),
    where((bundle, left) => !left.some((user) => uses(user, bundle))),
    (left) => (left.some(isNamed) ? left : left.filter((bundle) => USUAL_NAME.test(stemIn(bundle)))),
    (left) => (left.every(isNamed) && !areVersions(left) ? highest((one) => -stemIn(one).length)(left) : left),
    latest,
  ]);
  const [chosen] = best;
  const isSettled = (other: Bundle): boolean =>
    rulesOut(chosen, other, isNamed) ||
    areIdentical([chosen, other]) ||
    areBuiltTogether([chosen, other]) ||
    outdated.has(other);
  return { best, rivals: best.length === 1 ? open.filter((other) => other !== chosen && !isSettled(other)) : [] };
}
