/** Reads the files of a solution into its `Sources`. */
import { dirname, extname, normalize, relative } from 'node:path';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { causeOf, codeOf, JudgeError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import { formatBytes } from '../model/units.ts';
import { readRegularFile, statOrNothing } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import type { DataFile } from './data-files.ts';
import type { Need } from './needs.ts';
import { type Found, pathOf } from './walk.ts';

const MAX_SOURCE_BYTES = 4 * MB;
export const MAX_SOURCE_FILES = 500;
const MAX_DATA_BYTES = 32 * MB;

/** The files of one program. */
export interface Contents {
  language: Language;
  main: Found;
  /** It starts with `main`. */
  needs: Need[];
  spare: Found[];
  data: DataFile[];
}

function bytesOf({ path, text }: Found, limit: number): Buffer {
  return text === undefined ? readRegularFile(path, limit, false) : Buffer.from(text);
}

export function readSource(file: Found): string {
  try {
    return decodeText(bytesOf(file, MAX_SOURCE_BYTES));
  } catch (error) {
    // A system error is not the author's doing; a file that is too large is.
    throw new (codeOf(error) ? JudgeError : CompileError)(`${file.shown} cannot be read: ${causeOf(error)}`);
  }
}

/** Text gets the line ends that the program saw on Windows, where its runtime drops the carriage returns. */
function readData(file: Found): string {
  try {
    const bytes = bytesOf(file, MAX_DATA_BYTES);
    const plain = bytes.includes(0) ? bytes : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return plain.toString('base64');
  } catch (error) {
    throw new JudgeError(`${file.shown} cannot be read: ${causeOf(error)}`);
  }
}

/** Several compilers go by the extension, and know it only in lower case. */
function withPlainExtension(name: string, language: Language): string {
  const extension = extname(name);
  return language.extensions.includes(extension.toLowerCase())
    ? name.slice(0, -extension.length) + extension.toLowerCase()
    : name;
}

/**
 * A data file lies wherever its author's editor would have found it: in its place, by the entry, and as typed.
 * That may be one folder up, since CLion starts a program in a folder inside the project.
 */
function dataOf({ main, needs, data }: Contents, root: string, taken: string[]): Sources['data'] {
  const laid: Required<Sources>['data'] = [];
  const isFree = (name: string): boolean =>
    !/(^|\/)\.|^$/.test(name.replace(/^\.\.\//, '')) &&
    !taken.some((other) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`));
  const isBelow = (name: string): boolean => !name.startsWith('../');
  let room = MAX_DATA_BYTES;
  const lay = (file: Found, names: string[], isNeeded: boolean): void => {
    const size = file.text?.length ?? statOrNothing(file.path)?.size ?? 0;
    if (isNeeded && size > room)
      throw new JudgeError(`${file.shown}: a solution’s data files may hold at most ${formatBytes(MAX_DATA_BYTES)}`);
    if (size > room || (!isNeeded && laid.length >= MAX_SOURCE_FILES)) return;
    room -= size;
    const base64 = readData(file);
    for (const name of names) if (isFree(name) && taken.push(name)) laid.push({ name, base64 });
  };
  for (const { file, alias } of needs) if (alias) lay(file, [relative(root, alias)].filter(isBelow), true);
  for (const { file, typed } of data.toSorted((a, b) => b.typed.length - a.typed.length)) {
    const asTyped = typed.map((path) => normalize(path.replaceAll('\\\\', '\\')).replace(/^\//, ''));
    const inPlace = [root, dirname(pathOf(main))].map((folder) => relative(folder, pathOf(file)));
    lay(file, [...asTyped, ...inPlace.filter(isBelow)], typed.length > 0);
  }
  return laid.length > 0 ? laid : undefined;
}

/** The files under their names from the deepest folder that holds them all, and from which they import each other. */
export function readSources(contents: Contents): Sources {
  const { language, main, needs } = contents;
  const needed = [...new Set(needs.map(({ file }) => file))];
  if (needed.length > MAX_SOURCE_FILES) throw new CompileError(`a solution may have at most ${MAX_SOURCE_FILES} files`);
  const spare = contents.spare.slice(0, MAX_SOURCE_FILES - needed.length);
  const files = [...needed, ...spare];
  const deepest = needs.reduce((least, need) => Math.min(least, need.depth), Infinity);
  let depth = 0;
  while (depth < deepest && files.every(({ parts }) => depth < parts.length - 1 && parts[depth] === main.parts[depth]))
    depth++;
  const named = ({ parts }: Found): string => withPlainExtension(parts.slice(depth).join('/'), language);
  const dispensable = new Set(needs.flatMap(({ file, isDispensable }) => (isDispensable ? named(file) : [])));
  let size = 0;
  const read = files.map((file) => {
    const text = readSource(file);
    size += text.length;
    if (size > 4 * MAX_SOURCE_BYTES)
      throw new CompileError(`a solution’s files may hold at most ${formatBytes(4 * MAX_SOURCE_BYTES)} in all`);
    return { name: named(file), text };
  });
  return {
    language: language.id,
    files: read,
    main: named(main),
    spare: spare.length > 0 ? spare.map(named) : undefined,
    ...(dispensable.size > 0 && { dispensable: [...dispensable] }),
    data: dataOf(contents, main.parts.slice(0, depth).join('/'), files.map(named)),
  };
}

export function isSourceOf(language: Language, name: string): boolean {
  const extension = extname(name).toLowerCase();
  return language.extensions.includes(extension) || language.companions?.includes(extension) === true;
}

export function isAnySource(name: string, languages: Languages): boolean {
  return languages.all.some((language) => isSourceOf(language, name));
}
