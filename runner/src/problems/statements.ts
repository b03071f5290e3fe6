/** Where a problem keeps its statements. */
import { join } from 'node:path';
import { visibleNames } from './folder.ts';

const KATTIS_NAME = /^problem(?:\.([\w-]+))?\.(?:md|tex)$/;
const PLACES: [folder: string, name: RegExp][] = [
  ['problem_statement', KATTIS_NAME],
  ['statement', KATTIS_NAME],
  ['.', /^statement(?:\.([\w-]+))?\.md$/],
];

/** One is in English where its name has no language. Of two in one language, the later counts. */
export function statementFiles(problemDir: string): { language: string; dir: string; name: string }[] {
  return PLACES.flatMap(([folder, pattern]) => {
    const dir = join(problemDir, folder);
    return visibleNames(dir).flatMap((name) => {
      const [found, language = 'en'] = pattern.exec(name) ?? [];
      return found ? [{ language, dir, name }] : [];
    });
  });
}
