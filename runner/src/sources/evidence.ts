/** What the names and the texts of one author's files say about them. Each file is read at most once. */
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { stemOf } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';
import { isByproduct } from './litter.ts';
import { readSource } from './read.ts';
import { type Found, nameOf, pathOf } from './walk.ts';

const TEST_NAME = /^[tT]est(s|ing|er)?($|[-_. A-Z\d])|(^|[-_. ])([tT]ests?|spec)$|[a-z\d](Tests?|Tester|Spec)\d*$/;
const TEST_FOLDER = /^(tests?|specs?|__tests__|testing|unit_?tests?|mocks?)$|[._-]tests?$/i;
/** What TypeScript's compiler puts in the JavaScript that it writes. */
const COMPILER_OUTPUT = /^"use strict";$|^export \{\};$|__esModule|sourceMappingURL/m;
const DRAFT_NAME =
  /^(scratch|untitled|te?mp)[-_ ]?\d*$|(^|[-_ .])(old|bak|backups?|drafts?|wrong|gen|generator|stress)($|[-_ .\d])/i;

/** Of a function or a class. `twoSum` is `two_sum` in Python and `TwoSum` in C#. */
function definitionOf(name: string): RegExp {
  const spelt = Array.from(name.replace(/\W|_/g, '')).join('_?');
  const forms = [
    `\\b(def|function|fn|func|fun|class|struct|type)\\s+(\\([^()]*\\)\\s*)?${spelt}\\b`,
    `\\b${spelt}\\s*(:[^=\\n]{1,200})?[=:]\\s*(function|async|lambda|\\([^()]*\\)\\s*(:|=>)|\\w+\\s*=>)`,
    `\\b${spelt}\\s*\\([^;(){}]{0,1000}\\)[\\w\\s,:<>[\\]]{0,100}\\{`,
    '^(export default|module\\.exports\\s*=)\\s*(async|function|\\()',
  ];
  return new RegExp(forms.join('|'), 'im');
}

export class Evidence {
  readonly files: Found[];
  /** Those in a language, less what tools wrote and what sets tools up. */
  readonly sources: Found[];
  readonly languages: Languages;
  private readonly ownWords: (name: string) => string;
  private readonly texts = new Map<Found, string>();
  private readonly known = new Map<string, Map<Found, unknown>>();

  /** `ownWords` takes a problem's id out of a name, since `primality_test.py` may be named for its problem. */
  constructor(files: Found[], languages: Languages, ownWords = (name: string): string => name) {
    this.ownWords = ownWords;
    this.languages = languages;
    this.files = files.filter((file) => !isByproduct(nameOf(file)));
    const paths = new Set(files.map(pathOf));
    const isCompiled = (file: Found): boolean =>
      /js$/.test(nameOf(file)) && paths.has(pathOf(file).replace(/js$/, 'ts')) && COMPILER_OUTPUT.test(this.text(file));
    const hasOwn = this.files.some((file) => !file.isInEnvironment && languages.ofFile(nameOf(file)));
    const isInstalled = (file: Found): boolean =>
      file.isInEnvironment === true && hasOwn && ownWords(stemOf(nameOf(file))) === stemOf(nameOf(file));
    this.sources = this.files.filter((file) => {
      const language = languages.ofFile(nameOf(file));
      if (!language || file.chosen) return language !== undefined;
      return !language.conventions.configuration?.test(nameOf(file)) && !isCompiled(file) && !isInstalled(file);
    });
  }

  private once<T>(question: string, file: Found, answer: () => T): T {
    return memo(
      memo(this.known, question, () => new Map()),
      file,
      answer,
    ) as T;
  }

  isSource(file: Found): boolean {
    return this.once('source', file, () => this.sources.includes(file));
  }

  languageOf(source: Found): Language {
    return this.languages.ofFile(nameOf(source)) as Language;
  }

  text(file: Found): string {
    return memo(this.texts, file, () => {
      try {
        return readSource(file).replaceAll('\r', '');
      } catch {
        // Judging it will say why.
        return '';
      }
    });
  }

  withoutComments(file: Found, { conventions } = this.languageOf(file)): string {
    return this.once('comments', file, () => this.text(file).replace(conventions.stringOrComment, '$1'));
  }

  /** Each string is left as a pair of quotes. */
  code(file: Found, { conventions } = this.languageOf(file)): string {
    return this.once('code', file, () =>
      this.text(file).replace(conventions.stringOrComment, (_, string) => (string ? '""' : '')),
    );
  }

  declaredNames(file: Found, language = this.languageOf(file)): Set<string> {
    const { declares } = language.conventions;
    return this.once('declares', file, () => new Set(declares?.(this.code(file, language))));
  }

  /** Whether a program could start from it or, where a function is wanted, whether it defines that. */
  starts(source: Found, wanted?: string): boolean {
    return this.once(`starts ${wanted}`, source, () =>
      (wanted ? definitionOf(wanted) : this.languageOf(source).conventions.starts).test(this.code(source)),
    );
  }

  readsInput(file: Found, language = this.languageOf(file)): boolean {
    return this.once('reads', file, () => language.conventions.readsInput.test(this.withoutComments(file, language)));
  }

  /** Many a student calls a solution `test.py`, so this alone rules nothing out. */
  isNamedLikeTest(file: Found): boolean {
    return this.once(
      'test name',
      file,
      () =>
        TEST_NAME.test(this.ownWords(stemOf(nameOf(file)))) ||
        file.parts.slice(0, -1).some((name) => TEST_FOLDER.test(this.ownWords(name))),
    );
  }

  isNamedLikeDraft(file: Found): boolean {
    return this.once('draft name', file, () => file.parts.some((name) => DRAFT_NAME.test(this.ownWords(stemOf(name)))));
  }

  usesTestFramework(source: Found): boolean {
    return this.once('test', source, () =>
      this.languageOf(source).conventions.isTest.test(this.withoutComments(source)),
    );
  }

  /** A test that no program needs. A solution may have tests of its own at its end, and is none. */
  isTest(source: Found): boolean {
    if (source.chosen || !this.isNamedLikeTest(source)) return false;
    return this.languageOf(source).conventions.testName?.test(nameOf(source)) || this.usesTestFramework(source);
  }
}
