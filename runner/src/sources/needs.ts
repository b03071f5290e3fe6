/** Which of an author's files a source needs: by its imports, and by the names that it uses. */
import { basename, dirname, extname, join } from 'node:path';
import type { Import } from '../languages/conventions.ts';
import type { Language } from '../languages/language.ts';
import { nearest } from '../model/paths.ts';
import { stemOf } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import type { Evidence } from './evidence.ts';
import { MAX_SOURCE_FILES } from './read.ts';
import { type Found, nameOf, pathOf } from './walk.ts';

export interface Need {
  file: Found;
  /** How many of its first folders may be left out of its name in the build. */
  depth: number;
  /** Where the build looks for it, if that differs from its path in letter case. */
  alias?: string;
  /** The name by which it is used, where nothing imports it. */
  name?: string;
  /** Whether it may be another exercise's, with a name that here means a variable or a part of the standard library. */
  isGuess?: boolean;
  /** Whether it is needed only for a function that the standard library has too. */
  isDispensable?: boolean;
}

/** Functions that one exercise has students write, and that the next takes from the library of C, Go, Kotlin or Swift. */
const LIBRARY_FUNCTION =
  /^((l*|f)abs|f?(min|max)(Of)?|pow|sqrt|cbrt|exp|log(2|10)?|sin|cos|tan|floor|ceil|round|hypot|fmod|str(n?(len|cpy|cat|cmp|dup|casecmp)|r?chr|str|tok|c?spn|to[ld])|mem(cpy|move|set|cmp|chr)|ato[ifl]|is(alpha|alnum|digit|space|upper|lower|punct)|to(upper|lower)|getline|puts|s?rand|qsort|bsearch|swap|len|append|copy|clear|delete|print(ln)?|repeat|zip)$/;
const WORD = /[\w\u0080-\uffff]+/g;

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(WORD));
}

function asItLies(file: Found): Need {
  return { file, depth: file.parts.length - 1 };
}

function nearestTo(from: Found, files: Found[]): Found | undefined {
  const path = nearest(files.map(pathOf), pathOf(from));
  return files.find((file) => pathOf(file) === path);
}

export class Needs {
  private readonly evidence: Evidence;
  private readonly byStem = new Map<string, Found[]>();
  private readonly declaring = new Map<Language, Map<string, Found[]>>();
  private readonly direct = new Map<Language, Map<Found, Need[]>>();

  constructor(evidence: Evidence) {
    this.evidence = evidence;
    for (const file of evidence.files) memo(this.byStem, stemOf(nameOf(file)).toLowerCase(), () => []).push(file);
  }

  private namesakes(name: string): Found[] {
    return this.byStem.get(stemOf(basename(name)).toLowerCase()) ?? [];
  }

  private imported(from: Found, { paths, exact }: Import): Need[] {
    for (const typed of paths) {
      const beside = join(dirname(pathOf(from)), typed);
      const fits = (file: Found): boolean =>
        exact || typed.startsWith('.')
          ? pathOf(file).toLowerCase() === beside.toLowerCase()
          : `/${pathOf(file)}`.toLowerCase().endsWith(`/${typed.toLowerCase()}`);
      const all = this.namesakes(typed).filter((file) => file !== from && fits(file));
      const file = all.find((other) => pathOf(other) === beside) ?? nearestTo(from, all);
      if (!file) continue;
      if (exact) return [{ ...asItLies(file), alias: pathOf(file) === beside ? undefined : beside }];
      return [typed.startsWith('.') ? asItLies(file) : { file, depth: file.parts.length - typed.split('/').length }];
    }
    return [];
  }

  private isCompiledBy({ extensions, links = [] }: Language, file: Found): boolean {
    return [...extensions, ...links].includes(extname(nameOf(file)).toLowerCase());
  }

  private declarersOf(name: string, language: Language): Found[] {
    const { evidence } = this;
    const index = memo(this.declaring, language, () => {
      const made = new Map<string, Found[]>();
      for (const file of evidence.sources.filter((one) => this.isCompiledBy(language, one) && !evidence.isTest(one)))
        for (const declared of evidence.declaredNames(file)) memo(made, declared, () => []).push(file);
      return made;
    });
    return index.get(name) ?? [];
  }

  /** Another exercise may have a class of the same name, so a file elsewhere counts only if its package is named. */
  private usedByName(from: Found, language: Language): Need[] {
    const { evidence } = this;
    const { usedNames, promisedNames, namesakes } = language.conventions;
    const code = evidence.code(from, language);
    const words = wordsIn(code);
    const promised = new Set(promisedNames?.(code));
    const doubtful = new Set(namesakes?.(code, evidence.withoutComments(from, language)));
    const own = evidence.declaredNames(from, language);
    const folder = dirname(pathOf(from));
    const isHeader = !this.isCompiledBy(language, from);
    const isBeside = (file: Found): boolean => dirname(pathOf(file)) === folder;
    const isPlaced = (file: Found): boolean => isBeside(file) || words.has(file.parts.at(-2) ?? '');
    const isInReach = (file: Found, word: string): boolean =>
      isPlaced(file) ||
      (!evidence.starts(file) &&
        (isHeader || promised.has(word) || folder === '.' || pathOf(file).startsWith(`${folder}/`)));
    const used = usedNames?.(code) ?? words;
    return [...new Set(used)].flatMap((word) => {
      const declarers = own.has(word) ? [] : this.declarersOf(word, language).filter((file) => isInReach(file, word));
      const proper = declarers.filter((file) => !evidence.isNamedLikeTest(file) && !evidence.isNamedLikeDraft(file));
      const all = proper.length > 0 ? proper : declarers;
      const named = all.filter((file) => stemOf(nameOf(file)) === word);
      const likely = named.length > 0 ? named : all.filter((file) => !evidence.starts(file));
      const imported = likely.filter((file) => words.has(file.parts.at(-2) ?? ''));
      const near = nearestTo(from, likely);
      const beside = likely.filter((file) => dirname(pathOf(file)) === dirname(pathOf(near as Found)));
      // Each package of that name that is mentioned, and of copies of one package the nearest.
      const packages = [...new Set(imported.map(({ parts }) => parts.at(-2)))].map((name) =>
        nearestTo(
          from,
          imported.filter(({ parts }) => parts.at(-2) === name),
        ),
      );
      return [...beside, ...(packages as Found[])].map((file) => ({
        ...asItLies(file),
        name: word,
        isGuess: isBeside(file) ? doubtful.has(word) : !isHeader && !isPlaced(file),
        isDispensable: LIBRARY_FUNCTION.test(word) && !promised.has(word),
      }));
    });
  }

  private implementationOf(header: Found, language: Language): Found[] {
    const all = this.namesakes(nameOf(header)).filter((file) => this.isCompiledBy(language, file));
    return [nearestTo(header, all) ?? []].flat();
  }

  private directNeeds(file: Found, language: Language): Need[] {
    const { imports, declares } = language.conventions;
    const linked = declares
      ? [
          ...this.usedByName(file, language),
          ...(this.isCompiledBy(language, file) ? [] : this.implementationOf(file, language).map(asItLies)),
        ]
      : [];
    const imported = imports?.(this.evidence.withoutComments(file, language)) ?? [];
    return [...imported.flatMap((one) => this.imported(file, one)), ...linked];
  }

  /** The entry, and all that it needs, directly or not. A file is listed once for each way in which it is named. */
  of(entry: Found, isLeftOut: (need: Need) => boolean = () => false): Need[] {
    const language = this.evidence.languageOf(entry);
    const known = memo(this.direct, language, () => new Map<Found, Need[]>());
    const needs = [asItLies(entry)];
    const reached = new Set(this.evidence.files.length > 1 ? [entry] : []);
    const byName: Need[] = [];
    const take = (need: Need): void => {
      needs.push(need);
      reached.add(need.file);
    };
    const declared = new Set<string | undefined>();
    let seen = 0;
    for (const file of reached) {
      if (reached.size > MAX_SOURCE_FILES) break;
      for (const name of this.evidence.declaredNames(file, language)) declared.add(name);
      for (const need of memo(known, file, () => this.directNeeds(file, language))) {
        if (isLeftOut(need)) continue;
        if (need.name && language.conventions.imports) byName.push(need);
        else take(need);
      }
      // Headers say what a C program needs. Only a name that none of their sources has is looked for elsewhere.
      if (++seen === reached.size)
        byName
          .splice(0)
          .filter(({ name }) => !declared.has(name))
          .forEach(take);
    }
    return needs;
  }
}
