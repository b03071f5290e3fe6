/** A class as plain folders: `<author>/…`, `<problem>/<author>…`, or files called `<author>-<problem>`. */

import { type Found, isZip } from '../../sources/walk.ts';
import { stemOf } from '../../storage/files.ts';
import type { Matching } from '../collection.ts';
import { withoutTextSuffix } from '../text-suffix.ts';
import type { Owner, Placed } from './platform.ts';

const NO_ONES_WORK = /^(readme|statement|notes?)\b|\.(csv|tsv|xlsx?|ods|json|ya?ml|md|html?|in|out|ans|h|hpp)$/i;

/** What is left of a name once the problem is cut from its start or its end. */
export function withoutProblem(stem: string, isProblem: (name: string) => boolean): string {
  if (isProblem(stem)) return '';
  const cuts = Array.from(stem.matchAll(/[-_ .]+/g), ({ 0: gap, index: at }) => [
    stem.slice(0, at),
    stem.slice(at + gap.length),
  ]);
  const rests = cuts.flatMap(([head, tail]) => [
    ...(isProblem(tail) ? [head] : []),
    ...(isProblem(head) ? [tail] : []),
  ]);
  return rests.sort((a, b) => a.length - b.length)[0] ?? stem;
}

/** A long number in a name such as `20260012_Kim` is a student's number. */
export function ownerCalled(name: string): Owner | null {
  return name ? { id: name, name, rosterIds: [name, ...(name.match(/\d{5,}/g) ?? [])] } : null;
}

export function placePlainly({ parts }: Found, { index, languages }: Matching): Placed {
  const [top, ...below] = parts;
  const problem = below.length > 0 ? index.exactly(isZip(top) ? stemOf(top) : top) : undefined;
  const [name = '', ...inside] = problem ? below : parts;
  const depth = problem ? 2 : 1;
  const ownerIn = (stem: string): Owner | null =>
    ownerCalled(withoutProblem(stem, (words) => (problem ? index.exactly(words) === problem : !!index.exactly(words))));
  if (inside.length === 0 && !isZip(name)) {
    const source = withoutTextSuffix(name, languages);
    // A file with an unknown extension still counts as its author's work if its name or folder names a problem.
    const isWork =
      languages.ofFile(source) || (!NO_ONES_WORK.test(name) && (problem || index.matches(name).length > 0));
    return { owner: isWork ? ownerIn(stemOf(source)) : null, parts: [name], depth, problem };
  }
  const owner = isZip(name) ? ownerIn(stemOf(name)) : ownerCalled(name);
  // The rest of a zip file's name, without the author, may name the problem.
  const folder = problem ?? (isZip(name) && index.exactly(stemOf(name).replace(owner?.id ?? '', '')));
  return { owner, parts: folder ? [folder, ...inside] : inside, depth, problem };
}
