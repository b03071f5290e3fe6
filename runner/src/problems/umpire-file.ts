/** A workspace's umpire.yaml, which changes and adds languages, and marks a student's folder. */
import { dirname, resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import * as z from 'zod';
import { customLanguage, PLACEHOLDERS } from '../languages/custom.ts';
import type { Language } from '../languages/language.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import { withoutUndefined } from '../model/lists.ts';
import { didYouMean } from '../model/suggest.ts';
import { memo } from '../storage/memo.ts';
import { checkFlags } from './build-rules.ts';
import { byName, bytes, expecting, listOf, mapping, milliseconds, numberWithin, text } from './fields.ts';
import { checkTyped } from './typed-text.ts';
import { YamlFile } from './yaml-file.ts';

const words = z.union(
  [z.array(text), text.transform((line) => parseArgsStringToArgv(line))],
  expecting('a line or a list of words'),
);

const entrySchema = mapping({
  program: text.optional().describe('The compiler or runtime: a name on the PATH, or a path.'),
  flags: words.optional().describe('Replaces the flags.'),
  extensions: listOf(text, 'a list of extensions')
    .optional()
    .describe('The extensions that this language takes, from any other.'),
  allowance: mapping({
    timeFactor: numberWithin(0.01, 1000).optional(),
    extraTime: milliseconds(0).optional(),
    memoryFactor: numberWithin(0.01, 1000).optional(),
    extraMemory: bytes(0, 64).optional(),
  })
    .optional()
    .describe('Where a problem has allowances, its limit × factor + extra.'),
  buildLimits: mapping({
    time: milliseconds().optional(),
    memory: bytes(MB, 64).optional(),
    disk: bytes(MB, 8).optional(),
  }).optional(),
  name: text.optional(),
  build: words.optional().describe('For a new language: the command that compiles.'),
  run: words.optional().describe('For a new language: the command that runs.'),
  paths: listOf(text, 'a list of folders').optional().describe('For a new language: what else its programs may read.'),
  env: byName(text, 'a mapping from names to values').optional(),
  outOfMemory: text
    .optional()
    .describe('For a new language: a regular expression for the error that it prints when memory runs out.'),
  selfTest: text.optional().describe('For a new language: a program that reads two numbers and prints their sum.'),
});

export const umpireSchema = mapping({
  problem: text.optional().describe('In a student’s folder: the problem that every solution here is for.'),
  languages: byName(entrySchema, 'a mapping from language ids to their settings').optional(),
});

type Entry = z.output<typeof entrySchema>;

const ONLY_FOR_NEW = ['build', 'paths', 'env', 'outOfMemory', 'selfTest'] as const;

const FREE_TEXT = ['name', 'flags', 'build', 'run', 'env', 'outOfMemory', 'selfTest'] as const;

function define(file: YamlFile, id: string, entry: Entry, known: Language[]): Language | undefined {
  const path = ['languages', id];
  const { program, run, extensions, build, outOfMemory } = entry;
  if (!program || !run?.length || !extensions?.length) {
    return file.complain(
      path,
      `a new language needs program, extensions and run${
        run
          ? ''
          : didYouMean(
              id,
              known.map((language) => language.id),
            )
      }`,
    );
  }
  for (const key of ['build', 'run'] as const) {
    for (const [, name] of (entry[key] ?? []).join(' ').matchAll(/(?<!\$)\{(\w+)\}/g)) {
      if (!PLACEHOLDERS.some((allowed) => allowed === name))
        file.complain([...path, key], `there is no {${name}}${didYouMean(name, [...PLACEHOLDERS])}`);
    }
  }
  try {
    return customLanguage(id, {
      ...entry,
      program,
      run,
      extensions,
      outOfMemory,
      build: build?.length ? build : undefined,
    });
  } catch (error) {
    return file.complain([...path, 'outOfMemory'], messageOf(error));
  }
}

function adjusted(
  language: Language,
  { name, program, flags, extensions, allowance = {}, buildLimits = {} }: Entry,
): Language {
  const { timeFactor, extraTime, memoryFactor, extraMemory } = allowance;
  return {
    ...language,
    ...withoutUndefined({ name, flags, extensions } as Partial<Language>),
    ...(program !== undefined && { programs: [program], otherVersions: undefined }),
    allowance: {
      ...language.allowance,
      ...withoutUndefined({
        timeFactor,
        extraTimeMs: extraTime,
        memoryFactor,
        extraMemoryMb: extraMemory && extraMemory / MB,
      } as object),
    },
    buildLimits: {
      ...language.buildLimits,
      ...withoutUndefined({
        timeMs: buildLimits.time,
        memoryKb: buildLimits.memory && buildLimits.memory / 1024,
        diskBytes: buildLimits.disk,
      }),
    },
  };
}

function checkExtensions(file: YamlFile, languages: Language[]): void {
  const owners = new Map<string, string>();
  for (const { id, extensions } of languages) {
    for (const extension of extensions) {
      const owner = memo(owners, extension, () => id);
      if (owner !== id)
        file.complain(
          ['languages', id, 'extensions'],
          `${owner} has ${extension} too, so a file could be in either: give one of them another extension, and choose it with --language when it is meant`,
        );
    }
  }
}

/** Languages that the file gives extensions come first, and so have them. */
export function readUmpireFile(path: string, builtIn: Language[]): { languages: Language[]; problem?: string } {
  const file = new YamlFile(path);
  const { languages: entries = {}, problem } = (file.readable && file.check(umpireSchema, file.value ?? {}, [])) || {};
  const beside = (name: string): string => resolve(dirname(path), name);
  const changed = Object.entries(entries).flatMap(([id, typed]) => {
    const entry: Entry = {
      ...typed,
      program: typed.program?.includes('/') ? beside(typed.program) : typed.program,
      paths: typed.paths?.map(beside),
      extensions: typed.extensions?.map((extension) => extension.toLowerCase().replace(/^\*?\.?/, '.')),
    };
    const base = entry.run ? undefined : builtIn.find((language) => language.id === id);
    for (const key of ONLY_FOR_NEW)
      if (base && entry[key])
        file.complain(['languages', id, key], 'only a language with its own "run" command can have this');
    for (const key of FREE_TEXT) if (entry[key] !== undefined) checkTyped(file, ['languages', id, key], 'prose');
    if (base) checkFlags(file, ['languages', id, 'flags'], base, entry.flags);
    const language = base ?? define(file, id, entry, builtIn);
    return language ? [adjusted(language, entry)] : [];
  });
  const first = changed.filter(({ id }) => entries[id].extensions);
  checkExtensions(file, first);
  if (file.mistakes.length > 0) throw new InputError(file.mistakes);
  const rest = builtIn.map((language) => changed.find(({ id }) => id === language.id) ?? language);
  return { languages: [...first, ...rest.filter((language) => !first.includes(language))], problem };
}
