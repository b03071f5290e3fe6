/** Parses the files of a solution that are part of its build. */
import { posix } from 'node:path';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import type { Sources } from '../model/submission.ts';
import type { Dialect } from './dialect.ts';
import { dialectOf } from './dialects/registry.ts';
import { Outline } from './outline.ts';
import { MAX_SOURCE_LENGTH, parserFor } from './parser.ts';
import { type Expanded, preprocess } from './preprocess.ts';
import { TooComplex } from './tree.ts';

export interface SolutionFiles {
  sources: Sources;
  /** With the problem's flags. */
  language: Language;
  /** The teacher's headers, for their macros. */
  headers: Map<string, string>;
}

/** The outline is incomplete where there are errors. */
export async function outlineOf(
  { sources, language, headers }: SolutionFiles,
  languages: Languages,
): Promise<{ outline: Outline; errors: { file: string; line: number }[] }> {
  const outline = new Outline();
  const errors: { file: string; line: number }[] = [];
  const texts = new Map(sources.files.map(({ name, text }) => [name, text]));
  const done = new Set<string>();
  let length = 0;

  const add = async (dialect: Dialect, { name, text, origins, includes }: Expanded): Promise<void> => {
    if (done.has(name)) return;
    done.add(name);
    length += text.length;
    if (length > MAX_SOURCE_LENGTH) throw new TooComplex('it is larger than 1 MB');
    const parse = await parserFor(dialect.grammar);
    const { root, errorLine } = parse(text);
    if (errorLine !== undefined) errors.push({ file: name, line: errorLine });
    else {
      const scope = outline.add({ name, dialect, root, parse, origins });
      for (const { header, ...place } of includes) outline.imports.push({ ...place, scope, path: [header] });
    }
  };

  const read = async (name: string, text: string): Promise<void> => {
    const extension = posix.extname(name).toLowerCase();
    const isHeader = /^\.(h|hh|hpp|hxx|inc|tpp|ipp)$/.test(extension);
    const written = language.extensions.includes(extension) || isHeader ? language : languages.ofFile(name);
    const dialect = written && dialectOf(written);
    if (!dialect) return;
    if (dialect.grammar !== 'c' && dialect.grammar !== 'cpp')
      return add(dialect, { name, text: text.replace(/\r\n?/g, '\n'), origins: new Map(), includes: [] });
    if (text.length > MAX_SOURCE_LENGTH) throw new TooComplex('it is larger than 1 MB');
    const flags = [...language.flags, ...(dialect.grammar === 'cpp' ? ['-D__cplusplus=202002'] : [])];
    for (const expanded of preprocess(name, texts, headers, flags)) await add(dialect, expanded);
  };

  const isSpare = (name: string): boolean => sources.spare?.includes(name) ?? false;
  // Headers come last, so that each is read with the macros of a source that includes it.
  const isSource = (name: string): boolean => language.extensions.includes(posix.extname(name).toLowerCase());
  const needed = [...texts].filter(([name]) => !isSpare(name));
  for (const [name, text] of needed.sort(([a], [b]) => Number(isSource(b)) - Number(isSource(a))))
    if (!done.has(name)) await read(name, text);
  // A file that seemed spare is part of the program after all if an import that is made by a call names it.
  for (const { path } of outline.imports)
    for (const [name, text] of texts)
      if (!done.has(name) && path?.includes(posix.parse(name).name)) await read(name, text);
  return { outline, errors };
}
