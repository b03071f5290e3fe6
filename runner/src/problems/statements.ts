/** Where a problem keeps its statements. */
import { join } from 'node:path';
import { visibleNames } from './folder.ts';

interface StatementFile {
  language: string;
  dir: string;
  name: string;
}

const KATTIS_NAME = /^problem(?:\.([\w-]+))?\.(?:md|tex)$/;
const PLACES: [folder: string, name: RegExp][] = [
  ['problem_statement', KATTIS_NAME],
  ['statement', KATTIS_NAME],
  ['.', /^statement(?:\.([\w-]+))?\.md$/],
];

/** Polygon names a statement's folder by its language, in English. */
const LANGUAGE_CODES = new Map(
  Object.entries({
    ...{ english: 'en', russian: 'ru', ukrainian: 'uk', chinese: 'zh', japanese: 'ja', korean: 'ko', spanish: 'es' },
    ...{ portuguese: 'pt', french: 'fr', german: 'de', italian: 'it', polish: 'pl', vietnamese: 'vi', arabic: 'ar' },
  }),
);

function polygonStatements(problemDir: string): StatementFile[] {
  return visibleNames(join(problemDir, 'statements')).flatMap((folder) => {
    const [dir, name] = [join(problemDir, 'statements', folder), 'problem.tex'];
    return visibleNames(dir).includes(name) ? [{ language: LANGUAGE_CODES.get(folder) ?? folder, dir, name }] : [];
  });
}

/** One is in English where its name has no language. Of two in one language, the later counts. */
export function statementFiles(problemDir: string): StatementFile[] {
  const own = PLACES.flatMap(([folder, pattern]) => {
    const dir = join(problemDir, folder);
    return visibleNames(dir).flatMap((name) => {
      const [found, language = 'en'] = pattern.exec(name) ?? [];
      return found ? [{ language, dir, name }] : [];
    });
  });
  return [...polygonStatements(problemDir), ...own];
}
