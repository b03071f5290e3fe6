/** The files that a solution opens when it runs, told by the strings in its code. */
import { extname, normalize } from 'node:path';
import type { Language } from '../languages/language.ts';
import { nearest } from '../model/paths.ts';
import { stemOf } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import type { Evidence } from './evidence.ts';
import { isAnySource } from './read.ts';
import { type Found, nameOf, pathOf } from './walk.ts';

export interface DataFile {
  file: Found;
  /** The paths by which the code names it. None, if its name is put together when the program runs. */
  typed: string[];
}

const STRING = /"([^"\n]{1,200})"|'([^'\n]{1,200})'|`([^`\n]{1,200})`/g;
/** A program that finds its author's sample input would answer that, and not the case. */
const SAMPLE_NAME = /^(in|input|out|output|samples?)([-_]?(in(put)?|out(put)?))?[-_]?\d*(\.txt)?$|\.(in|inp|out|ans)$/i;
const REDIRECTS = /freopen|stdin\s*=|set(In|Out)\b|\/dev\/stdin|rdbuf/i;
const HAS_A_BLANK_TO_FILL = /^\.\w+$|[{%*$]/;

function partsOf(typed: string): string[] {
  return typed.toLowerCase().split(/[\\/]+/);
}

export function dataFilesOf(entry: Found, sources: Found[], language: Language, evidence: Evidence): DataFile[] {
  const others = evidence.files.filter(
    (file) =>
      !sources.includes(file) && !isAnySource(nameOf(file), evidence.languages) && !SAMPLE_NAME.test(nameOf(file)),
  );
  if (others.length === 0) return [];
  const lines = sources.flatMap((file) => evidence.withoutComments(file, language).split('\n'));
  const stringsIn = (line: string): string[] => Array.from(line.matchAll(STRING), ([, a, b, c]) => a ?? b ?? c);
  const redirected = new Set(lines.filter((line) => REDIRECTS.test(line)).flatMap(stringsIn));
  const withheld = new Set([...redirected].map((typed) => partsOf(typed).at(-1)));
  const strings = [...new Set(lines.flatMap(stringsIn))];
  const mentioned = new Set(strings.flatMap(partsOf));
  const patterns = new Set(
    [...mentioned].filter((name) => HAS_A_BLANK_TO_FILL.test(name)).map((name) => extname(`_${name}`)),
  );

  const pathsByName = new Map<string, string[]>();
  for (const file of others) memo(pathsByName, nameOf(file).toLowerCase(), () => []).push(pathOf(file));
  const meant = new Map<string, string | undefined>();
  const pathMeantBy = (typed: string, name: string): string | undefined =>
    memo(meant, typed, () => {
      const namesakes = pathsByName.get(name) ?? [];
      const ending = `/${normalize(partsOf(typed).join('/'))}`;
      const fitting = namesakes.filter((path) => `/${path}`.toLowerCase().endsWith(ending));
      return nearest(fitting.length > 0 ? fitting : namesakes, pathOf(entry));
    });

  return others.flatMap((file): DataFile[] => {
    const name = nameOf(file).toLowerCase();
    if (withheld.has(name)) return [];
    if (!mentioned.has(name)) {
      const isMeant = [stemOf(name), file.parts.at(-2)?.toLowerCase() ?? '/'].some((word) => mentioned.has(word));
      return isMeant || (extname(name) && patterns.has(extname(name))) ? [{ file, typed: [] }] : [];
    }
    const means = (typed: string): boolean => pathMeantBy(typed, name) === pathOf(file);
    return [{ file, typed: strings.filter((typed) => partsOf(typed).at(-1) === name && means(typed)) }];
  });
}
