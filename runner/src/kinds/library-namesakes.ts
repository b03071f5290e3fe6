/** A function that a solution lacks must not be taken from the standard library, as `strlen` or `sum` would be. */
import { extname, parse } from 'node:path';
import { withoutStringsAndComments } from '../languages/code.ts';
import { captures } from '../languages/conventions.ts';
import type { Language } from '../languages/language.ts';
import type { OwnFunctions } from '../model/problem.ts';
import { CaseCompileError, type Sources } from '../model/submission.ts';
import { isSourceOf } from '../sources/read.ts';
import { dataOf } from '../storage/content.ts';
import { readAll } from '../storage/data.ts';
import { hashOf } from '../storage/hash.ts';
import { memo } from '../storage/memo.ts';
import type { BuildCase, Builds, PlanRequest } from './kind.ts';

/** Not one that prints or asserts. */
const METHOD_CALL = /(?<!\b(?:console|JSON|pytest))(?:\.|->)\s*(?!assert)\w+\s*\(/;

function bare(texts: string[], { conventions }: Language): string {
  return texts.map((text) => withoutStringsAndComments(text, conventions)).join('\n');
}

/** Not those of a method, or of a name that says whose it is, such as `std::max`. A class is called to make an object. */
function callsIn(code: string): string[] {
  return captures(code, /(?<![\w.]|->|\w::)(\w+)\s*\(|\bnew\s+(\w+)\s*</g);
}

export function ownFunctionsOf({ files }: Sources, language: Language): OwnFunctions | undefined {
  const { functions } = language.conventions;
  if (!functions) return undefined;
  const code = bare(
    files.map(({ text }) => text),
    language,
  );
  const names = [...new Set(functions.definedIn(code))].sort();
  const used = new Set(functions.calledIn(code));
  return { language: language.id, names, helpers: names.filter((name) => used.has(name)) };
}

/** The reference may have a `swap` for its own use, where the teacher's code means the library's as it tests another function. */
function askedBy(code: string, { names, helpers }: OwnFunctions, declared: string[]): string[] {
  const calls = new Set(callsIn(code));
  const words = new Set(code.match(/\w+/g));
  // The methods that are called beside a class are likely its own.
  const isAlone = (name: string): boolean =>
    names.every((other) => other === name || !words.has(other)) && (/^[A-Z]/.test(name) || !METHOD_CALL.test(code));
  return names.filter(
    (name) => calls.has(name) && (!helpers.includes(name) || declared.includes(name) || isAlone(name)),
  );
}

/** An archive's first member lists what it defines. An object file defines nothing that the reference does, or the two would clash. */
function indexOfArchive(bytes: Buffer): string {
  return bytes.toString('latin1', 68, 68 + Number(bytes.toString('latin1', 56, 66)));
}

/** An object file that starts the program, as code that calls each of these functions that it names. */
function callsOfObject(bytes: Buffer, names: string[]): string[] {
  const isNamed = (name: string): boolean => bytes.includes(`\0${name}\0`) || bytes.includes(`\0_${name}\0`);
  return isNamed('main') ? names.filter(isNamed).map((name) => `${name}();`) : [];
}

/** Refuses the cases that call a function of the reference's, by their code or by a provided main, that the solution lacks. */
export function withOwnFunctions(builds: Builds, request: PlanRequest): Builds {
  const { services, rules, language, sources, additions, cases } = request;
  const { ownFunctions: own } = rules;
  const { functions, promisedNames } = language.conventions;
  const origin = services.languages.all.find(({ id }) => id === own?.language);
  if (!own || !functions || origin?.conventions.functions !== functions) return builds;
  const provided = (isWanted: (name: string) => boolean): Buffer[] =>
    Object.entries(additions.provided ?? {})
      .filter(([name]) => isWanted(name))
      .map(([, content]) => readAll(dataOf(services.cache, content)));
  const plain = (text: string): string =>
    bare([functions.asIfInScope?.(text, parse(rules.module ?? '').name) ?? text], language);
  const teachers = provided((name) => isSourceOf(language, name))
    .map(String)
    .map(plain)
    .join('\n');
  const declared = promisedNames?.(teachers) ?? [];
  const archived = provided((name) => extname(name) === '.a').map(indexOfArchive);
  const isArchived = (name: string): boolean =>
    archived.some((index) => index.includes(`${name}\0`) || index.includes(name.length + name));
  const starters = [
    ...provided((name) => name === sources.main).map(String),
    ...provided((name) => extname(name) === '.o').flatMap((bytes) => callsOfObject(bytes, own.names)),
  ];
  // One main serves every case, so a call that can fail by itself must cost only the cases that reach it.
  const main = bare([starters.join('\n')], language);

  const texts = sources.files.map(({ name, text }) => ({
    name,
    code: text.replace(functions.comment ?? language.conventions.stringOrComment, ' '),
  }));
  const known = new Map<string, boolean>();
  const lackedIn = (code: string, leftOut: string[]): string | undefined => {
    const kept = texts.flatMap((file) => (leftOut.includes(file.name) ? [] : file.code));
    // In braces, as the body of a function. It may define a name for itself, and then does not mean the solution's.
    const all = (): string => [...kept, teachers, '{', code, '}'].join('\n');
    // A large solution is read once for a name that it defines, and not once for every case.
    const isDefined = (name: string): boolean =>
      memo(known, [name, ...leftOut].join('\0'), () => functions.mayDefine(kept.join('\n'), name)) ||
      functions.mayDefine(all(), name);
    return askedBy(code, own, declared).find(
      (name) => !isDefined(name) && !isArchived(name) && !functions.importedIn?.(code).includes(name),
    );
  };
  const lackedByMain = new Map<string, string | undefined>();
  const lackedBy = (item: BuildCase, leftOut: string[]): string | undefined =>
    builds.codeOf
      ? lackedIn(plain(builds.codeOf(item)), leftOut)
      : memo(lackedByMain, leftOut.join('\0'), () => lackedIn(main, leftOut));
  // A file that the build leaves out, because it does not compile, defines nothing.
  const mayBeLeftOut = [...(sources.spare ?? []), ...(sources.dispensable ?? [])];
  if (!cases.some((item) => lackedBy(item, mayBeLeftOut))) return builds;
  return {
    key: hashOf(builds.key, own),
    async build(item) {
      const program = await builds.build(item);
      const name = item && lackedBy(item, program.leftOut);
      if (!name) return program;
      const message = `${name} is called, but the solution does not define it`;
      throw new CaseCompileError(message, message);
    },
  };
}
