/** Makes each class name in a suite mean what it means with the reference, where an author's classes and a library's share names. */
import { parse } from 'node:path';
import { withoutStringsAndComments } from '../../../languages/code.ts';
import { captures, type Functions } from '../../../languages/conventions.ts';
import { JVM_CONVENTIONS, packageOf } from '../../../languages/jvm/conventions.ts';
import type { Build } from '../../../languages/language.ts';
import type { Suite } from '../framework.ts';

const CLASSES = JVM_CONVENTIONS.functions as Functions;
const WHOLE_LIBRARY = /\bimport\s+((?:javax?|junit|org\.(?:junit|hamcrest|assertj))\b[\w.]*)\.\*/g;

/** The library's `Stack` must not be tested for one that is missing. Nothing has the marked name, and Repair.java unmarks it. */
function withMark(text: string, name: string): string {
  const pattern = new RegExp(`${JVM_CONVENTIONS.stringOrComment.source}|(?<![\\w.$])${name}\\b`, 'g');
  return text.replace(pattern, (found) => (found === name ? `${name}$lacking` : found));
}

/** An author's `List` or `Assert` would hide one that is imported with a star. Repair.java drops the imports that lead nowhere. */
function withImportsOf(text: string, code: string, name: string): string {
  const lines = ['java.lang', ...captures(code, WHOLE_LIBRARY)].map((home) => `import ${home}.${name};`);
  return text.replace(/^[ \t]*import\s/m, (first) => lines.join('') + first);
}

/** A class in another package is seen only where that package is named. */
function isInSight(code: string, suite: string): boolean {
  const home = packageOf(code);
  return home === packageOf(suite) || (home !== '' && suite.includes(`${home}.`));
}

export function settleNamesakes(build: Build, { layout }: Suite, solution: string[], suite: string[]): void {
  const { defined = [], helpers = [] } = build;
  const codeOf = (files: string[]): string =>
    files.map((name) => withoutStringsAndComments(String(build.read(name)), JVM_CONVENTIONS)).join('\n');
  const teachers = codeOf([...solution.filter((name) => build.provided.includes(name)), ...suite]);
  const own = solution.filter((name) => !build.provided.includes(name)).map((name) => codeOf([name]));
  const expected = [...defined, ...layout.map((name) => parse(name).name), ...CLASSES.definedIn(teachers)];
  const extra = CLASSES.definedIn(own.join('\n')).filter((name) => !expected.includes(name));
  for (const file of suite) {
    const code = codeOf([file]);
    const inSight = [...own.filter((one) => isInSight(one, code)), teachers].join('\n');
    const lacking = defined.filter((name) => !CLASSES.mayDefine(inSight, name));
    const isOpen = (name: string): boolean =>
      new RegExp(`\\b${name}\\b`).test(code) && !CLASSES.importedIn?.(code).includes(name);
    // The reference may have a `Stack` for its own use, where a suite means the library's as it tests another class.
    const isAsked = (name: string): boolean =>
      isOpen(name) && !(helpers.includes(name) && defined.some((other) => other !== name && isOpen(other)));
    const marked = lacking.filter(isAsked).reduce(withMark, String(build.read(file)));
    const unimported = extra.filter((name) => isOpen(name) && !new RegExp(`\\.${name}\\s*;`).test(code));
    build.write(
      file,
      unimported.reduce((text, name) => withImportsOf(text, code, name), marked),
    );
  }
}
