/** Whether the teacher's program imports a solution by a name, which a student's file must then be given. */
import { extname, join, parse } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import type { Problem } from '../model/problem.ts';
import { readRegularFile, statOrNothing } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { PROVIDED, providedNames } from './folder.ts';
import { includedFiles } from './included.ts';

const MAX_SOURCE_BYTES = 4 << 20;

/** `name` is that of the reference's file. */
export function isImportedByMain(
  dir: string,
  { main, include }: Pick<Problem, 'main' | 'include'>,
  name: string,
  languages: Languages,
): boolean {
  const language = languages.ofFile(name);
  if (!language || !main?.[language.id] || language.conventions.declares) return false;
  const namesIt = (line: string): boolean =>
    /\b(import|from|require|mod)/.test(line) && line.split(/[^\p{L}\p{N}_-]+/u).includes(parse(name).name);
  return [...providedNames(dir).map((file) => join(PROVIDED, file)), ...Object.values(includedFiles(dir, include))]
    .map((file) => join(dir, file))
    .filter((path) => extname(path) === extname(name) && (statOrNothing(path)?.size ?? Infinity) <= MAX_SOURCE_BYTES)
    .some((path) => decodeText(readRegularFile(path, MAX_SOURCE_BYTES)).split('\n').some(namesIt));
}
