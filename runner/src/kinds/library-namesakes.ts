/** A function that a solution lacks must not be taken from the standard library, as `strlen` or `sum` would be. */
import { extname } from 'node:path';
import { inLanguage, withoutStringsAndComments } from '../languages/code.ts';
import { captures } from '../languages/conventions.ts';
import type { Language } from '../languages/language.ts';
import type { Given } from '../model/case.ts';
import type { OwnFunctions } from '../model/prepared.ts';
import { CaseCompileError, type Sources } from '../model/submission.ts';
import { isSourceOf } from '../sources/read.ts';
import { dataOf } from '../storage/content.ts';
import { readAll } from '../storage/data.ts';
import { hashOf } from '../storage/hash.ts';
import type { BuildCase, Builds, PlanRequest } from './kind.ts';

function bare(texts: string[], { conventions }: Language): string {
  return texts.map((text) => withoutStringsAndComments(text, conventions)).join('\n');
}

/** Not those of a method, or of a name that says whose it is, such as `std::max`. */
function callsIn(code: string): string[] {
  return captures(code, /(?<![\w.]|->|\w::)(\w+)\s*\(/g);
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
  const called = names.filter((name) => callsIn(code).includes(name));
  const isAlone = called.length === 1 && !/(\.|->)\s*\w+\s*\(/.test(code);
  return called.filter((name) => isAlone || declared.includes(name) || !helpers.includes(name));
}

/** Refuses the cases that call a function of the reference's, by their code or by a provided main, that the solution lacks. */
export function withOwnFunctions(builds: Builds, request: PlanRequest): Builds {
  const { services, rules, language, sources, additions, cases } = request;
  const { ownFunctions: own } = rules;
  const { functions, promisedNames } = language.conventions;
  if (!own || !functions || services.languages.get(own.language).conventions.functions !== functions) return builds;
  const provided = Object.entries(additions.provided ?? {});
  // Nothing here can tell what a compiled file defines.
  if (provided.some(([name]) => ['.o', '.a'].includes(extname(name)))) return builds;
  const texts = new Map(
    provided
      .filter(([name]) => isSourceOf(language, name))
      .map(([name, content]) => [name, readAll(dataOf(services.cache, content)).toString()]),
  );
  const all = bare([...sources.files.map(({ text }) => text), ...texts.values()], language);
  const lacking = own.names.filter((name) => !functions.mayDefine(all, name));
  if (lacking.length === 0) return builds;

  const declared = promisedNames?.(bare([...texts.values()], language)) ?? [];
  const lackedBy = ({ given }: BuildCase): string | undefined => {
    const code = inLanguage((given as Given<unknown> | undefined)?.code, language) ?? texts.get(sources.main) ?? '';
    return askedBy(bare([code], language), own, declared).find((name) => lacking.includes(name));
  };
  if (!cases.some(lackedBy)) return builds;
  return {
    key: hashOf(builds.key, own, lacking),
    async build(item) {
      const program = await builds.build(item);
      const name = item && lackedBy(item);
      if (!name) return program;
      const message = `the function ${name} is called, but the solution does not define it`;
      throw new CaseCompileError(message, message);
    },
  };
}
