/** The sources around a file that was named alone. Its folder may be a whole home, so only what it mentions is opened. */
import { type Dirent, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Language } from '../languages/language.ts';
import { isFile, realPath, shownPath, stemOf } from '../storage/files.ts';
import { litterReason } from './litter.ts';
import { wordsIn } from './needs.ts';
import { isSourceOf, readSource } from './read.ts';
import type { Found } from './walk.ts';

const HEADER_FOLDER = /^(include|inc|headers)$/i;
const SEARCHED_UNASKED = /^(include|inc|headers|lib|src|__init__|index|mod)$/i;
/** The answers, and other authors' work. */
const NEVER_SEARCHED = ['problems', 'submissions', 'reports'];
const MAX_DEPTH = 6;

/** A file that the user named, so a link to it is followed. */
function namedFile(path: string, above: string[]): Found {
  const parts = [...above, basename(path).normalize()];
  return { path: realPath(path), shown: shownPath(path), parts, modifiedMs: 0, chosen: true };
}

type Entry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory'>;

function entriesIn({ path, shown, parts }: Found, followsLinks: boolean): { found: Found; entry: Entry }[] {
  try {
    return readdirSync(path, { withFileTypes: true })
      .filter(({ name }) => !litterReason(name) && !NEVER_SEARCHED.includes(name))
      .map((own) => {
        const at = join(path, own.name);
        const isFollowed = followsLinks && own.isSymbolicLink() && isFile(at);
        const entry = isFollowed ? { name: own.name, isFile: () => true, isDirectory: () => false } : own;
        const place = { path: isFollowed ? realPath(at) : at, shown: join(shown, entry.name) };
        return { entry, found: { ...place, parts: [...parts, entry.name.normalize()], modifiedMs: 0 } };
      });
  } catch {
    return [];
  }
}

function wordsOf(file: Found): string[] {
  try {
    return [...wordsIn(readSource(file).toLowerCase())];
  } catch {
    // Judging it will say why.
    return [];
  }
}

/** The named file comes first. */
export function withNeighbours(path: string, language: Language, followsLinks = false): Found[] {
  const entriesOf = (folder: Found): ReturnType<typeof entriesIn> => entriesIn(folder, followsLinks);
  const folderAt = (dir: string, parts: string[]): Found => ({
    path: dir,
    shown: shownPath(dir),
    parts,
    modifiedMs: 0,
  });
  const home = realPath(dirname(path));
  const above = basename(home) === 'src' ? ['src'] : [];
  const main = namedFile(path, above);
  const cousins = above.length > 0 ? entriesOf(folderAt(dirname(home), [])) : [];
  const unopened = new Set([
    ...entriesOf(folderAt(home, above)).filter(({ entry }) => entry.name !== basename(path)),
    ...cousins.filter(({ entry }) => HEADER_FOLDER.test(entry.name)),
  ]);
  const files = [main];
  const words = new Set(wordsOf(main));
  for (let before = 0; before < files.length; ) {
    before = files.length;
    for (const item of unopened) {
      const { entry, found } = item;
      const isWanted = entry.isFile() ? isSourceOf(language, entry.name) : entry.isDirectory();
      const stem = stemOf(entry.name.normalize()).toLowerCase();
      if (!isWanted || !(SEARCHED_UNASKED.test(stem) || [...wordsIn(stem)].every((word) => words.has(word)))) continue;
      unopened.delete(item);
      if (entry.isFile()) {
        files.push(found);
        for (const word of wordsOf(found)) words.add(word);
      } else if (found.parts.length <= MAX_DEPTH) for (const inner of entriesOf(found)) unopened.add(inner);
    }
  }
  return files;
}
