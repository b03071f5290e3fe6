/** Sorts a download into the solutions that are compared. */

import type { Language } from '../../languages/language.ts';
import type { Languages } from '../../languages/languages.ts';
import type { Author } from '../../model/report.ts';
import type { SimilarityReport } from '../../model/similarity.ts';
import { isSourceOf } from '../../sources/read.ts';
import { type Found, nameOf, pathOf } from '../../sources/walk.ts';
import { memo } from '../../storage/memo.ts';
import { readClass, sortByAuthor } from '../../submissions/class-folder.ts';
import type { OpenClass } from '../../submissions/open-class.ts';
import { withoutTextSuffix } from '../../submissions/text-suffix.ts';

export interface Solution {
  author?: string;
  /** Without one, it may be for any problem. */
  problem?: string;
  language: Language;
  /** As reports show it. */
  path: string;
  files: Found[];
}

export interface Sorted {
  authors: Author[];
  solutions: Solution[];
  skipped: SimilarityReport['skipped'];
  /** Those of the skipped files that are sources, each as a solution of its own. */
  loose: Solution[];
}

export function isWrittenIn(language: Language, file: Found, languages: Languages): boolean {
  return isSourceOf(language, withoutTextSuffix(nameOf(file), languages));
}

export function languageOf(file: Found, languages: Languages): Language | undefined {
  return languages.ofFile(withoutTextSuffix(nameOf(file), languages));
}

/** A file as a solution of its own, if it is a source. */
export function looseSolution(file: Found, languages: Languages, problem?: string): Solution[] {
  const language = languageOf(file, languages);
  return language ? [{ problem, language, path: file.shown, files: [file] }] : [];
}

/** The solutions that `grade` would judge, with the files between which it cannot choose. */
export function sortByProblem(opened: OpenClass): Sorted {
  const { listing, matching } = opened;
  const { languages } = matching;
  const { authors, submissions, unmatched } = readClass(listing, matching, opened);
  const byPath = new Map(listing.files.map((file) => [file.path, file]));
  const byShown = new Map(listing.files.map((file) => [file.shown, file]));
  const solutions = new Map<string, Solution>();
  const add = ({ files, ...rest }: Solution): void => {
    const key = JSON.stringify([rest.author, rest.problem, rest.language.id]);
    const solution = memo(solutions, key, () => ({ ...rest, files }));
    solution.files = [...new Set([...solution.files, ...files])];
  };
  for (const { author, problem, language: id, path, files: paths } of submissions) {
    const language = languages.get(id);
    const [main, ...others] = paths.flatMap((own) => byPath.get(own) ?? []);
    const files = [main, ...others.filter((file) => isWrittenIn(language, file, languages))];
    add({ author: author ?? undefined, problem, language, path, files });
  }
  const [skipped, loose]: [Sorted['skipped'], Solution[]] = [[], []];
  const doubts = submissions.flatMap((submission) => submission.doubts ?? []);
  for (const { path, reason, kind, doubt, author, problem, waiting } of [...unmatched, ...doubts]) {
    const file = byShown.get(path);
    const [solution] = file ? looseSolution(file, languages, problem) : [];
    if (solution && author && problem && doubt === 'entry') add({ ...solution, author });
    else if (!waiting && (solution || kind !== 'stray')) {
      skipped.push({ path, reason });
      if (solution) loose.push(solution);
    }
  }
  return { authors, solutions: [...solutions.values()], skipped, loose };
}

/** Where there are no problems to sort by, all that an author wrote in one language is one solution. */
export function sortWhole(opened: OpenClass): Sorted {
  const { languages } = opened.matching;
  const [works, { unmatched }] = sortByAuthor(opened.listing, opened.matching, opened);
  const skipped = unmatched.flatMap(({ path, reason, waiting }) => (waiting ? [] : [{ path, reason }]));
  const sorted: Sorted = { authors: works.flatMap(({ author }) => author ?? []), solutions: [], skipped, loose: [] };
  for (const { author, files, refused } of works) {
    for (const { shown, reason } of refused) skipped.push({ path: shown, reason });
    const inOrder = files.toSorted((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0));
    const latest = [...new Map(inOrder.map((file) => [pathOf(file), file])).values()];
    const sources = latest.flatMap((file) => looseSolution(file, languages));
    if (!author) {
      for (const { path } of sources) skipped.push({ path, reason: 'neither its name nor its folder gives an author' });
      sorted.loose = sources;
      continue;
    }
    if (sources.length === 0 && latest.length > 0)
      skipped.push({ path: latest[0].shown, reason: `${author.name} handed in no source in a known language` });
    for (const { language, path } of new Map(sources.toReversed().map((one) => [one.language, one])).values()) {
      const own = latest.filter((file) => isWrittenIn(language, file, languages));
      sorted.solutions.push({ author: author.id, language, path, files: own });
    }
  }
  return sorted;
}
