/** What a language's sources tell at a glance. It sorts a student's files; only a build says whether they are right. */
export interface Conventions {
  /** Matches a string, as its first group, or a comment. */
  stringOrComment: RegExp;
  /** Matches the code, without strings and comments, of a file that a program could start from. */
  starts: RegExp;
  /** Matches a file, without its comments, that reads standard input or its arguments. */
  readsInput: RegExp;
  /** Matches a file, without its comments, that is written for a test framework. */
  isTest: RegExp;
  /** Names that make a file a test, whatever it holds. */
  testName?: RegExp;
  /** Names of sources that set up a tool, and are part of no program. */
  configuration?: RegExp;
  /** The files that a source, without its comments, asks for. */
  imports?(text: string): Import[];
  /** For a language whose files use one another without importing: the names that a file's code declares. */
  declares?(code: string): string[];
  /** The names in a file's code that another file may declare, if not every word. */
  usedNames?(code: string): string[];
  /** Those of them that it says another file defines. */
  promisedNames?(code: string): string[];
  /** Those of them that may only look like a neighbour's, as a local variable does. `text` still has its strings. */
  namesakes?(code: string, text: string): string[];
  /** For a language in which a call of a function that is missing may reach the library's. */
  functions?: Functions;
}

/** Each takes code without strings and comments. */
export interface Functions {
  /** Those at the top level, and classes where the library's can stand in too. */
  definedIn(code: string): string[];
  /** Those that it may have only for its own use. It may list more. */
  calledIn(code: string): string[];
  /** Where strings cannot be told for sure, only these are taken out of a solution for `mayDefine`. */
  comment?: RegExp;
  /** False only where it surely does not, and the library may. */
  mayDefine(code: string, name: string): boolean;
  /** The names that the teacher's code imports from the library, and by which it does not mean the solution's. */
  importedIn?(code: string): string[];
  /** The teacher's text, strings and all, as it would be if it had no need to import the solution's module. */
  asIfInScope?(text: string, module: string): string;
}

export interface Import {
  /** What it may mean, likeliest first. A path that starts with a dot is relative, and any other may lie anywhere. */
  paths: string[];
  /** Whether the build finds the file only under exactly that path, from the importing file's folder. */
  exact?: boolean;
}

/** The groups of all matches. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern)).flatMap(([, ...groups]) => groups.filter(Boolean));
}

/** The variables and parameters of Kotlin and Swift that the file never calls. */
export function boundNames(code: string): string[] {
  const bindings =
    /\b(?:va[lr]|let|for)\b[ (]*((?:\w+, ?){0,9}\w+)|[(,]\s*(?:\w+ )?(\w+) ?:|\{ ?((?:\w+, ?){0,9}\w+) (?:->|in\b)/g;
  const called = new Set(captures(code, /\b(\w+)\(/g));
  return captures(code, bindings)
    .flatMap((list) => list.split(/, ?/))
    .filter((name) => !called.has(name));
}

/** As C and its descendants write them. A lone apostrophe, such as in a Rust lifetime, starts no string. */
export const C_STRING_OR_COMMENT =
  /("""[\s\S]*?"""|(?<!\\)"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
