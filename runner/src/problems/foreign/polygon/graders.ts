/** The resource files that Polygon builds with every solution. */
import { basename } from 'node:path';
import { attribute, type Descriptor, elementsAt } from './descriptor.ts';

export interface Graders {
  provided?: Record<string, string>;
  main?: Record<string, string>;
  languages?: string[];
}

export function findGraders(pack: Descriptor): Graders {
  for (const file of pack.all('files/resources/file'))
    if (elementsAt(file, 'assets/asset').some((asset) => attribute(asset, 'name') === 'solution'))
      pack.refuse(file, `a grader, ${basename(attribute(file, 'path') ?? '')}`);
  return {};
}
