/** Finds the files that could start a program, each with what it needs. */

import { dirname } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import type { Wanted } from '../model/problem.ts';
import { dataFilesOf } from './data-files.ts';
import type { Evidence } from './evidence.ts';
import { type Need, Needs } from './needs.ts';
import { type Contents, isSourceOf } from './read.ts';
import { type Found, nameOf, pathOf } from './walk.ts';

/** What a file's name and place say about the problem that it is for. */
export interface Label {
  /** None, one, or several that tie. */
  problems: string[];
  /** Whether its own name says so, and not only its folder's. */
  isNamed: boolean;
  /** The folder named for a problem that it lies in, as reports show it. */
  folder?: string;
  wanted?: Wanted;
}

/** A file that could be a solution, with the files that come with it. */
export interface Bundle extends Contents, Label {
  evidence: Evidence;
  /** The files of `needs`, and those that it only seems to need. */
  needed: Set<Found>;
  /** Whether it has an entry point, or the wanted function. */
  starts: boolean;
  /** Whether it also reads its input, as an editor's sample program does not. */
  fits: boolean;
  /** Whether it is named as tests and drafts are. */
  isSecondary: boolean;
  /** Whether something of the problem's starts the program. Then `starts` and `fits` say that this file does not. */
  isLibrary: boolean;
}

/** Whether cases call into it. They do so whether or not it has a `main` of its own. */
export function isCalled({ wanted }: Label): boolean {
  return wanted?.named !== undefined;
}

export function uses(user: Bundle, { main }: Bundle): boolean {
  return user.main !== main && user.needed.has(main);
}

export function filesOf({ needs, spare, data }: Contents): Found[] {
  return [...new Set([...needs.map(({ file }) => file), ...spare, ...data.map(({ file }) => file)])];
}

/** The sources around an entry that start nothing themselves. No import shows a file that is loaded by reflection. */
function spareFor(bundle: Bundle, labelOf: (file: Found) => Label): Found[] {
  const { main, language, folder, problems, needs, needed, evidence, isLibrary } = bundle;
  const home = dirname(pathOf(main));
  // A package may load its modules without naming them in an import.
  const packages = new Set(
    [...needed].filter((file) => nameOf(file) === '__init__.py').map((file) => dirname(pathOf(file))),
  );
  const isAround = (file: Found): boolean => {
    const label = labelOf(file);
    if (folder !== undefined) return label.folder === folder;
    if (packages.has(dirname(pathOf(file)))) return true;
    const isBeside = isLibrary
      ? `./${pathOf(file)}`.startsWith(home === '.' ? '' : `./${home}/`)
      : language.conventions.declares !== undefined && dirname(pathOf(file)) === home;
    return isBeside && label.problems.every((problem) => problems.includes(problem));
  };
  const isPart = (file: Found): boolean => {
    if (!evidence.languages.ofFile(nameOf(file))) return true;
    if (!evidence.isSource(file) || evidence.languageOf(file) !== language) return false;
    // In a language that umpire.yaml defines, every file seems to start.
    if (language.definition) return true;
    if (isLibrary) return !evidence.isTest(file) && !evidence.isNamedLikeDraft(file);
    return !evidence.starts(file) && !evidence.usesTestFramework(file) && !evidence.isNamedLikeTest(file);
  };
  const sure = new Set(needs.map(({ file }) => file));
  const around = evidence.files.filter(
    (file) => !needed.has(file) && isAround(file) && isSourceOf(language, nameOf(file)) && isPart(file),
  );
  return [...[...needed].filter((file) => !sure.has(file)), ...around];
}

/** A `main.py` that runs a library named for a problem is for that problem. */
function inheriting(bundle: Bundle, all: Bundle[]): Bundle {
  if (bundle.problems.length > 0 || !bundle.starts || bundle.isLibrary) return bundle;
  const named = all.filter((other) => other.isNamed && !other.fits && uses(bundle, other));
  const problems = [...new Set(named.flatMap((other) => other.problems))];
  return problems.length === 1 ? { ...bundle, problems } : bundle;
}

function isOnlyAPart(bundle: Bundle, all: Bundle[]): boolean {
  const { main, starts, isNamed, folder, problems, evidence } = bundle;
  const isAlike = (other: Bundle): boolean => other.folder === folder && String(other.problems) === String(problems);
  const isUsed = all.some(
    (user) =>
      uses(user, bundle) &&
      (user.starts ? !(starts && uses(bundle, user)) : !starts && !uses(bundle, user)) &&
      (!user.isSecondary || (!starts && evidence.readsInput(user.main))) &&
      (problems.length === 0 || isAlike(user)),
  );
  if (main.chosen || bundle.isLibrary) return false;
  if (isNamed) return isUsed && !starts;
  return isUsed || (!starts && all.some((other) => other.starts && (problems.length === 0 || isAlike(other))));
}

function isAllowed({ wanted, language }: Bundle, languages: Languages): boolean {
  const allowed = languages.all.filter(({ id }) => wanted?.languages?.includes(id) ?? true);
  return allowed.some(({ extensions }) => extensions.includes(language.extensions[0]));
}

/** A script beside a solution is not judged, where the problem allows only the solution's language. */
function isInAnotherLanguage(bundle: Bundle, all: Bundle[]): boolean {
  const { languages } = bundle.evidence;
  return (
    !isAllowed(bundle, languages) && all.some((other) => other.wanted === bundle.wanted && isAllowed(other, languages))
  );
}

/** `entries` are the files to consider, if not all. */
export function bundlesAmong(
  evidence: Evidence,
  labelOf: (file: Found) => Label,
  entries = evidence.sources,
): Bundle[] {
  const needs = new Needs(evidence);
  const isAlone = evidence.files.length === 1;
  const isCopyOfProvided = (file: Found): boolean => {
    const { libraryIn, provided } = labelOf(file).wanted ?? {};
    return !file.chosen && libraryIn !== undefined && provided?.includes(nameOf(file)) === true;
  };
  const all = entries
    .filter((main) => !evidence.isTest(main) && !isCopyOfProvided(main))
    .map((main): Bundle => {
      const label = labelOf(main);
      const language = evidence.languageOf(main);
      const own = needs.of(main);
      const { defines, libraryIn } = label.wanted ?? {};
      const isLibrary = libraryIn?.includes(language.id) ?? false;
      const starts =
        isAlone || isCalled(label) || (isLibrary ? !evidence.starts(main) : evidence.starts(main, defines));
      const reads = (): boolean => own.some(({ file }) => evidence.readsInput(file, language));
      const fits = isAlone || (starts && (defines !== undefined || isLibrary || reads()));
      const isTestLike = (): boolean => evidence.usesTestFramework(main) && !label.isNamed && !defines;
      const isSecondary =
        !isAlone && (evidence.isNamedLikeTest(main) || evidence.isNamedLikeDraft(main) || isTestLike());
      // Functions for different problems often each have a `ListNode` or a `max` of their own.
      const isBorrowed = ({ file, name }: Need): boolean => {
        const others = defines && name ? labelOf(file).problems : [];
        return others.length > 0 && !others.some((problem) => label.problems.includes(problem));
      };
      const isUnsure = (need: Need): boolean => need.isGuess || isBorrowed(need);
      const sure = own.some(isUnsure) ? needs.of(main, isUnsure) : own;
      const isEssential = (need: Need): boolean => !isUnsure(need) && !need.isDispensable;
      const essential = sure.every(isEssential) ? sure : needs.of(main, (need) => !isEssential(need));
      const core = new Set(essential.map(({ file }) => file));
      const needed = new Set(own.map(({ file }) => file));
      return {
        ...label,
        language,
        main,
        needs: sure.map((need) => ({ ...need, isDispensable: !core.has(need.file) })),
        needed,
        spare: [],
        data: [],
        evidence,
        starts,
        fits,
        isSecondary,
        isLibrary,
      };
    })
    .map((bundle, _, others) => inheriting(bundle, others));
  return all
    .filter((bundle) => !isOnlyAPart(bundle, all) && !isInAnotherLanguage(bundle, all))
    .map((bundle) => ({ ...bundle, spare: spareFor(bundle, labelOf) }));
}

/** Looked for only once a bundle is chosen, since a repository may hold hundreds of other exercises. */
export function withData(bundle: Bundle): Bundle {
  return { ...bundle, data: dataFilesOf(bundle.main, filesOf(bundle), bundle.language, bundle.evidence) };
}
