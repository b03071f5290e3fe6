/** The one program that a file or a folder holds, outside any class. */

import type { Languages } from '../languages/languages.ts';
import { JudgeError } from '../model/errors.ts';
import type { Wanted } from '../model/problem.ts';
import { isFolder, realPath, shownPath } from '../storage/files.ts';
import { type Bundle, bundlesAmong, type Label, withData } from './bundle.ts';
import { chooseEntry } from './entry.ts';
import { Evidence } from './evidence.ts';
import { withNeighbours } from './neighbours.ts';
import { type Found, nameOf, walk } from './walk.ts';

export const NO_LANGUAGE = 'it is in no language that Umpire knows; "umpire doctor" lists them';

interface Sought {
  wanted?: Wanted;
  /** Tells the names that mark a file as the one meant. */
  isNamed?(name: string): boolean;
  /** For a problem's own programs, which often share a header by a link. */
  followsLinks?: boolean;
}

/** The program among the files of one folder, if any of them could be one. */
export function programAmong(
  files: Found[],
  folder: string,
  languages: Languages,
  { wanted, isNamed }: Sought,
): Bundle | undefined {
  const labelOf = (file: Found): Label => ({ problems: [], isNamed: isNamed?.(nameOf(file)) ?? false, folder, wanted });
  const bundles = bundlesAmong(new Evidence(files, languages), labelOf);
  if (bundles.length === 0) return undefined;
  const { best } = chooseEntry(bundles, (bundle) => bundle.isNamed);
  if (best.length === 1) return withData(best[0]);
  throw new JudgeError(`nothing tells whether ${best.map(({ main }) => nameOf(main)).join(' or ')} is the program`);
}

export function programAt(path: string, languages: Languages, { wanted, isNamed, followsLinks }: Sought = {}): Bundle {
  if (!isFolder(path)) {
    const language = languages.ofFile(path);
    if (!language) throw new JudgeError(NO_LANGUAGE);
    const files = withNeighbours(path, language, followsLinks);
    const evidence = new Evidence(files, languages);
    const [bundle] = bundlesAmong(evidence, () => ({ problems: [], isNamed: false, wanted }), files.slice(0, 1));
    return { ...bundle, spare: [] };
  }
  const folder = shownPath(path);
  const bundle = programAmong(walk(realPath(path), folder, { followsLinks }).files, folder, languages, {
    wanted,
    isNamed,
  });
  if (!bundle) throw new JudgeError(NO_LANGUAGE);
  return bundle;
}
