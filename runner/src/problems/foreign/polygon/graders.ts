/** The resource files that Polygon builds with every solution. */
import { basename } from 'node:path';
import { attribute, type Descriptor, type Element, elementsAt } from './descriptor.ts';

/** In other languages a grader calls a solution by a name that the package does not state. */
const LINKED = ['c', 'cpp'];
const DEFINES_MAIN = /\bmain\s*\(/;
const SOURCE = /\.(c|cc|cpp|cxx)$/i;

export interface Graders {
  include?: Record<string, string[]>;
  main?: Record<string, string>;
  languages?: string[];
}

/** Its `for-types` are patterns of source types, as in `cpp.*;c.*`. */
function isFor(file: Element, id: string): boolean {
  return (attribute(file, 'for-types') ?? '*')
    .split(/[;,\s]+/)
    .some((type) => [id, `${id}*`, '*'].includes(type.split('.')[0]));
}

export function findGraders(pack: Descriptor): Graders {
  const files = pack
    .all('files/resources/file')
    .filter((file) => elementsAt(file, 'assets/asset').some((asset) => attribute(asset, 'name') === 'solution'));
  if (files.length === 0) return {};
  const pathOf = (file: Element): string => attribute(file, 'path') ?? '';
  for (const file of files) if (!pack.has(pathOf(file))) pack.complain(file, `the package lacks ${pathOf(file)}`);
  pack.throwMistakes();
  const [include, main]: [Record<string, string[]>, Record<string, string>] = [{}, {}];
  for (const id of LINKED) {
    const paths = files.filter((file) => isFor(file, id)).map(pathOf);
    const start = paths.find((path) => SOURCE.test(path) && DEFINES_MAIN.test(pack.source(path)));
    if (paths.length > 0) include[id] = paths;
    if (start) main[id] = basename(start);
  }
  const languages = Object.keys(include);
  if (languages.length === 0) pack.refuse(files[0], 'a grader that is not for C or C++');
  pack.notes.push(`solutions are built with a grader, so only these languages are allowed: ${languages.join(', ')}`);
  return { include, main: Object.keys(main).length > 0 ? main : undefined, languages };
}
