import { outerText } from '../c/names.ts';
import { boundNames, C_STRING_OR_COMMENT, type Conventions, captures, type Functions } from '../conventions.ts';

/** The classes that courses ask for, and that `java.lang` or an import of `java.util.*` would supply. */
const LIBRARY_CLASS =
  /^((Array|Linked)?List|Stack|Vector|(Priority)?Queue|(Array)?Deque|(Hash|LinkedHash|Tree)?(Map|Set)|Hashtable|BitSet|Date|Calendar|Random|Timer|Optional|Scanner|StringBuilder|StringBuffer|StringJoiner|StringTokenizer|Math|Arrays|Collections|\w+Exception)$/;

/** From Java code without strings and comments. The unnamed package is the empty text. */
export function packageOf(code: string): string {
  return /\bpackage\s+([^\s;]+)\s*;/.exec(code)?.[1] ?? '';
}

function binds(code: string, name: string): boolean {
  return new RegExp(`\\b(class|object|interface|record|enum|typealias)\\s+${name}\\b`).test(code);
}

/** A class that is imported from the library by name is no neighbour's, and no solution's. */
function importedFromLibrary(code: string): string[] {
  return captures(code, /\bimport\s+javax?\.[\w.]*\.(\w+)\s*(?:;|$)/gm);
}

const CLASSES: Functions = {
  definedIn: (code) => captures(outerText(code), /(?<![.:])\b(?:class|interface|record|enum)\s+(?!class\b)(\w+)/g),
  calledIn: (code) => captures(code, /\bnew\s+(?:\w+\.)*(\w+)/g),
  mayDefine: (code, name) => !LIBRARY_CLASS.test(name) || binds(code, name),
  importedIn: importedFromLibrary,
};

/** For Java and Kotlin. */
export const JVM_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  starts: /\b(void|fun)\s+main\s*\(/,
  readsInput: /\bSystem\s*\.\s*(`?in\b|console\b)|\b(FileDescriptor\.in|readln\w*|readLine|StdIn)\b|\bargs\s*[[.]/,
  isTest:
    /^[ \t]*import\s+(static\s+)?(org\.(junit|testng|mockito|assertj|hamcrest|hyperskill\.hstest)|junit\.|kotlin\.test|io\.kotest)|^[ \t]*@(org\.junit[\w.]*\.)?Test\b/m,
  // Eclipse adds this file to a project, and it would forbid classes outside a package.
  configuration: /^module-info\.java$/,
  namesakes: (code) => [...boundNames(code), ...importedFromLibrary(code)],
  functions: CLASSES,
  declares: (code) =>
    captures(
      code,
      /\b(?:class|object|interface|record|enum|typealias)\s+([^\s<({:;=]+)|^(?:\w+ ){0,3}(?:fun|va[lr]) (?:<.{1,80}?> )?(?:[\w<>?, ]{1,80}\.)?([^\s(:=]+)/gm,
    ),
};
