/** The languages that a problem allows, and the provided file that starts a solution in each. */
import { extname, join } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import type { Problem } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { providedFor } from '../programs/provided.ts';
import { isFolder } from '../storage/files.ts';
import { PROVIDED, providedNames } from './folder.ts';
import { readPath } from './given.ts';
import { EVERY_LANGUAGE, includedFiles } from './included.ts';
import type { Settings } from './problem-schema.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const OTHER_SPELLINGS: Record<string, string> = {
  'c++': 'cpp',
  'c#': 'csharp',
  js: 'javascript',
  ts: 'typescript',
  py: 'python',
  python3: 'python',
};

function languageAt(file: YamlFile, path: Path, typed: string, { all }: Languages): Language | undefined {
  const [lower, ids] = [typed.toLowerCase(), all.map(({ id }) => id)];
  const language = [typed, lower, OTHER_SPELLINGS[lower]].flatMap((id) => all.filter((known) => known.id === id))[0];
  return (
    language ??
    file.complain(path, `there is no language "${typed}"${didYouMean(lower, ids) || `; there are ${ids.join(', ')}`}`)
  );
}

/** These sanitizers cannot start in an ordinary run's sandbox. */
export function checkFlags(file: YamlFile, path: Path, { sanitizer }: Language, flags: string[] = []): void {
  const flag = sanitizer && flags.find((word) => /^-fsanitize=.*(address|leak|thread|memory)/.test(word));
  if (flag)
    file.complain(
      path,
      `${flag} cannot be given as a flag; for memory checks, write "sanitize: true" in problem.yaml, at the top or in a group`,
    );
}

function checkSanitized(file: YamlFile, settings: Settings, allowed: Problem['languages'], { all }: Languages): void {
  const able = all.filter(({ sanitizer }) => sanitizer);
  if (!allowed || Object.keys(allowed).length === 0 || able.some(({ id }) => Object.hasOwn(allowed, id))) return;
  const groups = Object.entries(settings.groups ?? {}).filter(([, group]) => group.sanitize);
  for (const path of [...(settings.sanitize ? [[]] : []), ...groups.map(([name]) => ['groups', name])])
    file.complain(
      [...path, 'sanitize'],
      `memory checks are for C and C++, and this problem allows only ${Object.keys(allowed).join(', ')}`,
    );
}

function readLanguages(file: YamlFile, given: Settings['languages'], languages: Languages): Problem['languages'] {
  if (!given) return undefined;
  const entries = Array.isArray(given)
    ? given.map((id, at) => ({ id, step: at, flags: [] }))
    : Object.entries(given).map(([id, own]) => ({ id, step: id, flags: own?.flags ?? [] }));
  if (entries.length === 0) file.complain(['languages'], 'expected one or more languages');
  return Object.fromEntries(
    entries.flatMap(({ id, step, flags }) => {
      const language = languageAt(file, ['languages', step], id, languages);
      if (!language) return [];
      const words = typeof flags === 'string' ? parseArgsStringToArgv(flags) : flags;
      checkFlags(file, ['languages', step, 'flags'], language, words);
      return [[language.id, { flags: words }]];
    }),
  );
}

function readInclude(
  file: YamlFile,
  dir: string,
  given: Settings['include'],
  languages: Languages,
): Problem['include'] {
  const entries = Object.entries(given ?? {}).flatMap(([key, folder]): [string, string | string[]][] => {
    const id = key === EVERY_LANGUAGE ? key : languageAt(file, ['include', key], key, languages)?.id;
    if (id && Array.isArray(folder)) return [[id, folder.map((path) => readPath(file, ['include', key], dir, path))]];
    return id ? [[id, readPath(file, ['include', key], dir, String(folder), isFolder)]] : [];
  });
  return given && Object.fromEntries(entries);
}

function readMain(file: YamlFile, names: string[], given: Settings['main'], languages: Languages): Problem['main'] {
  if (given === undefined) return undefined;
  const files = Object.fromEntries(names.map((name) => [name, true]));
  const main: Record<string, string> = {};
  const add = (path: Path, typed: string, candidates: Language[]): void => {
    const name = typed.replaceAll('\\', '/').replace(/^(\.\/)?provided\//, '');
    const able = candidates.filter(({ extensions }) => extensions.includes(extname(name).toLowerCase()));
    const found = able.flatMap((language) => {
      const offered = providedFor(files, language, languages);
      const own = [name, name.replace(`${language.id}/`, '')].find((one) => Object.hasOwn(offered, one));
      return own ? [[language.id, own]] : [];
    });
    for (const [id, own] of found) if (id === candidates[0].id || !Object.hasOwn(main, id)) main[id] = own;
    if (able[0] !== candidates[0] && path.length > 1)
      file.complain(path, `"${typed}" is not a ${candidates[0].name} source`);
    else if (found.length === 0)
      file.complain(path, `${PROVIDED}/ has no source "${typed}"${didYouMean(name, Object.keys(files))}`);
  };
  if (typeof given === 'string') add(['main'], given, languages.all);
  for (const [id, typed] of typeof given === 'string' ? [] : Object.entries(given)) {
    const language = languageAt(file, ['main', id], id, languages);
    if (language) add(['main', id], typed, [language, ...languages.all.filter((other) => other !== language)]);
  }
  return main;
}

export function readBuildRules(
  file: YamlFile | undefined,
  dir: string,
  settings: Settings,
  languages: Languages,
): Pick<
  Problem,
  'languages' | 'main' | 'providedDir' | 'include' | 'constants' | 'constantsInSolutions' | 'processes'
> {
  const providedDir = isFolder(join(dir, PROVIDED)) || settings.include ? PROVIDED : undefined;
  if (!file) return { providedDir };
  const include = readInclude(file, dir, settings.include, languages);
  const names = [...providedNames(dir), ...Object.keys(includedFiles(dir, include))];
  const main = readMain(file, names, settings.main, languages);
  // A solution in a language that has no main would be judged on something that it was never asked to do.
  const withMain = main && Object.fromEntries(Object.keys(main).map((id) => [id, { flags: [] }]));
  const allowed = readLanguages(file, settings.languages, languages) ?? withMain;
  checkSanitized(file, settings, allowed, languages);
  const { constants, constantsInSolutions, processes } = settings;
  return { providedDir, include, main, languages: allowed, constants, constantsInSolutions, processes };
}
