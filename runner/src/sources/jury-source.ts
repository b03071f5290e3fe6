import { extname, resolve } from 'node:path';
import { Languages } from '../languages/languages.ts';
import type { Problem } from '../model/problem.ts';
import { isFolder } from '../storage/files.ts';

/** Where one of a problem's own solutions starts, and the languages in which to read it. */
export function jurySource(
  { dir, solutions }: Pick<Problem, 'dir' | 'solutions'>,
  name: string,
  languages: Languages,
): { path: string; languages: Languages } {
  const { language: id, entry = '' } = solutions.find(({ path }) => path === name) ?? {};
  const path = resolve(dir, name, entry);
  if (id === undefined) return { path, languages };
  const language = languages.get(id);
  const extensions = [...language.extensions, ...(isFolder(path) ? [] : [extname(path).toLowerCase()])];
  return { path, languages: new Languages([{ ...language, extensions }]) };
}
