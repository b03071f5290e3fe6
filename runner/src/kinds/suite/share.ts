/** Which of a problem's suites students may have, and what must go with them. */
import { basename, dirname, parse } from 'node:path';
import type { PreparedCase } from '../../model/prepared.ts';
import { dataOf } from '../../storage/content.ts';
import { readAll } from '../../storage/data.ts';
import type { ShareRequest, Sharing } from '../kind.ts';
import { SuiteFiles } from './files.ts';
import type { SuiteGiven } from './index.ts';

/** A framework loads these from the folders above a suite, though nothing names them. */
const IMPLIED = ['conftest.py', '__init__.py'];
const SOURCE = /\.(py|java|[cm]?[jt]sx?)$/;

function suiteOf({ given }: PreparedCase): string {
  return (given as SuiteGiven).suite;
}

function isUsedBy(user: string, text: string, file: string): boolean {
  if (IMPLIED.includes(basename(file))) return user.startsWith(`${dirname(file)}/`);
  const names = (part: string, word: string): boolean => part.split(/[^\p{L}\p{N}_$-]+/u).includes(word);
  const { base, name, ext } = parse(file);
  if (
    text
      .split(base)
      .slice(0, -1)
      .some((before) => !/[\p{L}\p{N}_-]$/u.test(before.slice(-1)))
  )
    return true;
  if (ext === '.java') return names(text, name);
  return (
    SOURCE.test(ext) && text.split('\n').some((line) => /\b(import|require|from)\b/.test(line) && names(line, name))
  );
}

export function share({ cache, rules, cases, isSecret, isGiven }: ShareRequest): Sharing {
  const files = new SuiteFiles(cache, rules);
  const { files: all, sizes = {}, layout } = files.suites;
  const bytesOf = (file: string): Buffer => readAll(dataOf(cache, all[file]));
  const notes: string[] = [];
  const open = [...new Set(cases.map(suiteOf))].filter((file) => {
    const shown = new Set(cases.filter((item) => suiteOf(item) === file).map(({ given }) => given.test));
    if (isGiven(bytesOf(file))) return true;
    if (isSecret(bytesOf(file))) notes.push(`${file} is left out, as it is also a solution`);
    else if (shown.size !== sizes[file])
      notes.push(`${file} is left out, as not all its tests are public: move the public ones to a file of their own`);
    else return true;
    return false;
  });

  // What else lies in the folder may serve the hidden tests, so a file goes along only if one that goes names it.
  const kept = new Set(open);
  const isSolution = (file: string): boolean =>
    !IMPLIED.includes(basename(file)) &&
    SOURCE.test(file) &&
    layout.some((name) => parse(name).name === parse(file).name);
  const helpers = Object.keys(all).filter(
    (file) => !Object.hasOwn(sizes, file) && !files.looksLikeSuite(file) && !isSolution(file),
  );
  for (const user of kept) {
    if (!SOURCE.test(user) && !open.includes(user)) continue;
    const text = files.textOf(user);
    for (const file of helpers) if (isUsedBy(user, text, file) && !isSecret(bytesOf(file))) kept.add(file);
  }
  for (const file of kept)
    if (!open.includes(file) && all[file].size > 0)
      notes.push(`${file} is included, as a public suite uses it: check that students may read it`);

  return {
    files: Object.fromEntries([...kept].map((file) => [file, all[file]])),
    notes,
    entriesOf(run) {
      const entries: { suite: string; hint?: string; tests: object[] }[] = [];
      for (const item of run.filter((one) => open.includes(suiteOf(one)))) {
        const { name, hint, weight } = item;
        const { suite, test } = item.given as SuiteGiven;
        const last = entries.at(-1);
        if (last?.suite !== suite || last.hint !== hint) entries.push({ suite, hint, tests: [] });
        entries[entries.length - 1].tests.push({ name, id: test, weight });
      }
      return entries;
    },
  };
}
