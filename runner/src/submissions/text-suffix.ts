/** Notepad and mail programs turn `sum.py` into `sum.py.txt`. */

import type { Languages } from '../languages/languages.ts';
import { isAnySource } from '../sources/read.ts';
import { type Found, nameOf } from '../sources/walk.ts';

/** The mark of a later copy goes before the last extension, as in `sum.py (1).txt`. */
const WITH_SUFFIX = /^(.*)(\.[\w+]+)([- (][^.]*)?\.txt$/i;

export function withoutTextSuffix(name: string, languages: Languages): string {
  const bare = name.replace(WITH_SUFFIX, '$1$3$2');
  return isAnySource(bare, languages) ? bare : name;
}

/** Treats `sum.py.txt` as `sum.py`, unless another file could be the solution. Then the teacher must choose. */
export function withSourcesRestored(
  files: Found[],
  languages: Languages,
  problemOf: (file: Found) => string | undefined,
): Found[] {
  return files.map((file) => {
    const name = withoutTextSuffix(nameOf(file), languages);
    if (name === nameOf(file)) return file;
    const restored = { ...file, parts: file.parts.with(-1, name) };
    const problem = problemOf(restored);
    const isRival = (other: Found): boolean =>
      languages.ofFile(name)
        ? languages.ofFile(nameOf(other)) !== undefined && (!problem || (problemOf(other) ?? problem) === problem)
        : other.parts.join('/') === restored.parts.join('/');
    return file.pinned || !files.some(isRival) ? restored : file;
  });
}
