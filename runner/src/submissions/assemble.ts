/** Sorts the files of one author into what could be solutions, by the problems that their names point to. */

import { type Bundle, bundlesAmong, type Label } from '../sources/bundle.ts';
import { Evidence } from '../sources/evidence.ts';
import { type Found, nameOf, shownAt } from '../sources/walk.ts';
import { memo } from '../storage/memo.ts';
import type { Matching } from './collection.ts';

/** A folder that is handed in whole, whatever the files in it are called. */
export interface WholeFolder {
  problems: string[];
  shown: string;
}

function folderOf(file: Found, problems: string[], { index }: Matching): string | undefined {
  const namesIt = (name: string): boolean => index.matches(name).some(({ problem }) => problem === problems[0]);
  const depth = problems.length === 1 ? file.parts.slice(0, -1).findIndex(namesIt) + 1 : 0;
  if (depth === 0) return undefined;
  // A zip file in a solution's folder is another copy of it, not a part.
  const folder = shownAt(file, depth);
  return file.archive?.startsWith(`${folder}/`) ? file.archive : folder;
}

function labelOf(file: Found, matching: Matching, whole?: WholeFolder): Label {
  const { index, inPlay, forced } = matching;
  const problems = whole?.problems ?? (file.problem ? [file.problem] : index.ofPath(file.parts));
  const [problem] = forced || (problems.length === 0 && inPlay.length === 1) ? inPlay : problems;
  return {
    problems,
    isNamed: index.isNamedFor(nameOf(file), problems),
    folder: whole?.shown ?? folderOf(file, problems, matching),
    wanted: index.wantedBy(problem),
  };
}

/** The paths of `files` start at the author's own folder. The caller must list any file that ends up in no bundle. */
export function assemble(files: Found[], matching: Matching, whole?: WholeFolder): Bundle[] {
  const labels = new Map<Found, Label>();
  const evidence = new Evidence(files, matching.languages, (name) => matching.index.ownWords(name));
  return bundlesAmong(evidence, (file) => memo(labels, file, () => labelOf(file, matching, whole)));
}
