/** What students read and start from: statements with their pictures, sample dialogues and starter code. */
import { basename, join, relative, resolve } from 'node:path';
import { unescape as unescapeLink } from 'node:querystring';
import { bytesOf } from '../../../cases/inputs.ts';
import { kindOf } from '../../../kinds/kinds.ts';
import { canJudge } from '../../../kinds/solution.ts';
import type { Languages } from '../../../languages/languages.ts';
import type { Problem } from '../../../model/problem.ts';
import { filesUnder, STARTER } from '../../../problems/folder.ts';
import { statementFiles } from '../../../problems/statements.ts';
import { isFile, isWithin } from '../../../storage/files.ts';
import { decodeText } from '../../../storage/text.ts';
import type { Handout } from '../handout.ts';

const PICTURE = /(?:\]\(|\]:[ \t]*|\{)<?([^\n(){}<>]+?\.(?:png|jpe?g|gif|webp|svg))\b/gi;

export function handOutReading(problem: Problem, languages: Languages, { files }: Handout): void {
  const copy = (path: string): Buffer => {
    const bytes = bytesOf(problem.dir, { file: path });
    files.set(relative(problem.dir, resolve(problem.dir, path)), bytes);
    return bytes;
  };
  for (const { dir, name } of statementFiles(problem.dir)) {
    const links = [...decodeText(copy(join(dir, name))).matchAll(PICTURE)];
    const paths = links.flatMap(([, link]) => [link, unescapeLink(link)].map((spelt) => resolve(dir, spelt)));
    for (const path of paths) if (isWithin(path, dir) && isFile(path)) copy(path);
  }
  for (const file of problem.interactions ?? [])
    files.set(`dialogues/${basename(file)}`, bytesOf(problem.dir, { file }));

  const own = filesUnder(join(problem.dir, STARTER));
  for (const name of own) copy(join(STARTER, name));
  const kind = kindOf(problem);
  const starters = (own.length > 0 ? [] : languages.all)
    .filter((language) => canJudge(kind, problem, language))
    .map((language) => ({ text: kind.starter?.(problem, language), extension: language.extensions[0] }));
  for (const [at, { text, extension }] of starters.entries()) {
    // PyPy's would be Python's again.
    const isNew = starters.findIndex((other) => other.text === text) === at;
    if (text && isNew) files.set(`${STARTER}/solution${extension}`, Buffer.from(text));
  }
}
